// The programs that benchmarks run outside the browser, and the files that they make.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

export const TOOL = process.env.MILEPOST_CLI ?? "target/release/milepost";
const FILES = join(process.env.MILEPOST_CACHE ?? "target", "extracts");

/**
 * @param {string} script
 * @param {string[]} args
 */
export function python(script, ...args) {
  return execFileSync("python3", [join("bench", script), ...args], { encoding: "utf8" });
}

/** @param {string[]} args */
export function milepostBuild(...args) {
  execFileSync(TOOL, ["build", ...args], {
    stdio: "pipe",
  });
}

/**
 * @template T
 * @param {(folder: string) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "milepost-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Makes a file once. It gets its name only when it is whole.
 * @param {string} name
 * @param {(path: string) => void} make
 */
function cached(name, make) {
  const [path, unfinished] = [join(FILES, name), join(FILES, `unfinished-${name}`)];
  if (!existsSync(path)) {
    console.error(`Making ${path}`);
    mkdirSync(FILES, { recursive: true });
    make(unfinished);
    renameSync(unfinished, path);
  }
  return path;
}

/**
 * @param {number} orders
 * @param {{ format?: string, flags?: string[] }} options Further flags for make_extract.py.
 */
export function extract(orders, { format = "csv", flags = [] } = {}) {
  const name = `orders-${orders}${flags.join("").replaceAll("--", "-")}.${format}`;
  return cached(name, (path) =>
    python("make_extract.py", path, `--orders=${orders}`, "--messy", ...flags),
  );
}

/**
 * @param {string} csv
 * @param {string} name One of make_variant.py's.
 */
export function variant(csv, name) {
  const file = `${basename(csv, ".csv")}-${name}.csv${name === "gzip" ? ".gz" : ""}`;
  return cached(file, (path) => python("make_variant.py", path, csv, name));
}

/**
 * A file from make_shape.py.
 * @param {string} name One of its shapes.
 * @param {number} lines
 */
export function shape(name, lines) {
  return cached(`${name}-${lines}.csv`, (path) =>
    python("make_shape.py", path, name, `--lines=${lines}`),
  );
}

/**
 * The same rows in a folder of files.
 * @param {string} name
 * @param {number} lines
 * @param {number} files
 * @param {string} path Each file's path in the folder, with `{}` for its number.
 */
export function shapeInFiles(name, lines, files, path = "export_{}.csv") {
  const flags = [`--lines=${lines}`, `--files=${files}`, `--name=${path}`];
  return cached(`${name}-${lines}-in-${files}`, (folder) =>
    python("make_shape.py", folder, name, ...flags),
  );
}

/**
 * A file that is made of rows, the first of which has the headings.
 * @param {string} name
 * @param {string[]} rows
 */
export function table(name, rows) {
  return cached(name, (path) => writeFileSync(path, `${rows.join("\n")}\n`));
}

/**
 * The extract's snapshot as a workbook, which is a table with a column per milestone.
 * @param {string} csv
 */
export function workbook(csv) {
  return cached(`${basename(csv, ".csv")}.xlsx`, (path) => {
    const folder = `${path}.tables`;
    milepostBuild(csv, "--out", folder, "--format", "xlsx");
    renameSync(join(folder, "snapshot.xlsx"), path);
    rmSync(folder, { recursive: true });
  });
}

/**
 * Reads files through, so that neither product is timed on the disk.
 * @param {string[]} files
 */
export function cache(...files) {
  execFileSync("cat", files, { stdio: "ignore" });
}
