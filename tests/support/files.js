// Makes folders, zips and workbooks from a few lines of text.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { zipSync } from "fflate";

/** @typedef {Record<string, string | Buffer>} Tree The content at each path. */

/**
 * @param {string} folder
 * @param {Tree} tree
 */
export async function writeTree(folder, tree) {
  for (const [path, content] of Object.entries(tree)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** @param {Tree} tree */
export function zipped(tree) {
  const entries = Object.entries(tree).map(([path, content]) => [path, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/**
 * An xlsx file whose cells are all text.
 * @param {{ name: string, csv: string, isHidden?: boolean }[]} sheets No cell may need quoting.
 */
export function workbook(sheets) {
  const schemas = "http://schemas.openxmlformats.org";
  const [main, links] = [
    `${schemas}/spreadsheetml/2006/main`,
    `${schemas}/officeDocument/2006/relationships`,
  ];
  /** @param {[string, string][]} targets The type and path of each. */
  const relationships = (targets) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
      .map(
        ([type, path], at) =>
          `<Relationship Id="r${at}" Type="${links}/${type}" Target="${path}"/>`,
      )
      .join("")}</Relationships>`;
  /** @param {string} text */
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  /** @param {string} line */
  const row = (line) => `<row>${line.split(",").map(cell).join("")}</row>`;
  const listed = sheets.map(
    ({ name, isHidden }, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" state="${isHidden ? "hidden" : "visible"}" r:id="r${at}"/>`,
  );
  const contents = sheets.map(({ csv }, at) => [
    `xl/worksheets/${at}.xml`,
    `<worksheet xmlns="${main}"><sheetData>${csv.trim().split("\n").map(row).join("")}</sheetData></worksheet>`,
  ]);
  return zipped({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"/>`,
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${links}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships(
      sheets.map((_, at) => ["worksheet", `worksheets/${at}.xml`]),
    ),
    ...Object.fromEntries(contents),
  });
}
