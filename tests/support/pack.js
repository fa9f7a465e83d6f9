// Makes the month's pack with the tool, and looks at one as a printer or a spreadsheet would.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { strFromU8, unzipSync } from "fflate";

import { TOOL } from "./index.js";

/** @typedef {{ name: string, content: string }} File */
/** @typedef {import("@playwright/test").Page} Page */

const PIXELS_PER_MM = 96 / 25.4;

/** What each paper has inside the pack's margins, in pixels. */
export const PAPERS = {
  A4: { width: Math.floor(178 * PIXELS_PER_MM), height: Math.floor(267 * PIXELS_PER_MM) },
  Letter: { width: Math.floor(183.9 * PIXELS_PER_MM), height: Math.floor(249.4 * PIXELS_PER_MM) },
};

/**
 * Both forms of the pack, as the tool writes them.
 * @param {string} folder
 * @param {File[]} files
 * @param {{ settings?: string, commentary?: string, flags?: string[] }} choices
 */
export function packFromTool(folder, files, { flags = [], ...texts } = {}) {
  mkdirSync(folder, { recursive: true });
  const saved = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const [html, xlsx] = [join(folder, "pack.html"), join(folder, "pack.xlsx")];
  const inputs = files.map(({ name, content }) => saved(name, content));
  const given = Object.entries(texts).flatMap(([name, text]) => [`--${name}`, saved(name, text)]);
  const outputs = ["--out", join(folder, "tables"), "--report", html, "--report", xlsx];
  execFileSync(TOOL, ["build", ...inputs, ...given, ...flags, ...outputs], { stdio: "pipe" });
  return { html: readFileSync(html), xlsx: readFileSync(xlsx) };
}

/**
 * Every text that is under 9 points, leaves its cell or the paper, is shortened, or lies on another.
 * @param {Page} page
 */
export function faultsOfLayout(page) {
  return page.evaluate(() => {
    const faults = [];
    const boxes = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement: parent, textContent: text } = walker.currentNode;
      if (!text.trim() || !parent.checkVisibility()) continue;
      if (parseFloat(getComputedStyle(parent).fontSize) < 12) faults.push(`small: ${text}`);
      if (text.includes("…")) faults.push(`shortened: ${text}`);
      const frame = parent.closest("td, th, .headline, .sheet").getBoundingClientRect();
      const range = document.createRange();
      range.selectNodeContents(walker.currentNode);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        if (left < frame.left - 1 || right > frame.right + 1) faults.push(`cut: ${text}`);
        // A line's box is taller than its letters, and may touch the next line's.
        const inset = (bottom - top) / 5;
        boxes.push({ text, left, right, top: top + inset, bottom: bottom - inset });
      }
    }
    for (const [index, a] of boxes.entries()) {
      const overlaps = (b) =>
        a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom;
      const other = boxes.slice(index + 1).find(overlaps);
      if (other) faults.push(`overlap: ${a.text} and ${other.text}`);
    }
    // A browser shrinks a page that is too wide for the paper, and its text with it.
    if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the paper");
    return faults;
  });
}

/** @param {Buffer} pdf */
export const pagesIn = (pdf) => pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;

const ENTITIES = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };
const unescaped = (xml) => xml.replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
const all = (xml, pattern) => [...xml.matchAll(pattern)].map((match) => match[1]);

/**
 * Each sheet by its name, with its XML and its rows. A number is `{ number, format }`.
 * @param {Uint8Array} bytes
 */
export function readWorkbook(bytes) {
  const parts = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([path, part]) => [path, strFromU8(part)]),
  );
  const texts = all(parts["xl/sharedStrings.xml"], /<si><t[^>]*>(.*?)<\/t>/gs).map(unescaped);
  const styles = parts["xl/styles.xml"];
  const codes = [...styles.matchAll(/<numFmt numFmtId="(\d+)" formatCode="(.*?)"/g)];
  const formats = all(styles.split("<cellXfs")[1], /<xf numFmtId="(\d+)"/g).map(
    (id) => codes.find((code) => code[1] === id)?.[2] ?? id,
  );
  const cell = (xml) => {
    const value = xml.match(/<v>(.*?)<\/v>/)?.[1];
    if (value === undefined) return null;
    if (xml.includes('t="s"')) return texts[value];
    return { number: Number(value), format: formats[xml.match(/ s="(\d+)"/)[1]] };
  };
  const sheets = all(parts["xl/workbook.xml"], /<sheet name="(.*?)"/g).map((name, index) => {
    const xml = parts[`xl/worksheets/sheet${index + 1}.xml`];
    const cells = (row) => all(row, /(<c [^>]*?(?:\/>|>.*?<\/c>))/g).map(cell);
    return [unescaped(name), { xml, rows: all(xml, /<row [^>]*>(.*?)<\/row>/g).map(cells) }];
  });
  const charts = Object.keys(parts).filter((path) => /^xl\/charts\/chart\d+\.xml$/.test(path));
  return { sheets: Object.fromEntries(sheets), charts: charts.map((path) => parts[path]) };
}
