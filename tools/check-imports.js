// node tools/check-imports.js FOLDER...
// Fails if the Rust files of a crate's source folder import each other in a cycle.
//
// A file depends on the files that define the items it names, however they are re-exported. So a
// parent that only declares and re-exports its children depends on none of them. Code under
// #[cfg(test)] may import anything. Method calls name no path, and aren't seen.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Import
 * @property {string[]} path
 * @property {string} name What the path is called in the importing module, or `*`.
 * @property {boolean} exported
 *
 * @typedef {object} Module A file, or a `mod name { … }` block in one.
 * @property {string} file
 * @property {Module | undefined} parent
 * @property {Map<string, Module>} children
 * @property {Set<string>} items The names that it defines.
 * @property {Import[]} imports
 * @property {string[][]} mentions The paths and lone names in its code.
 *
 * @typedef {{ module: Module, item?: string }} Target A module, or an item that it defines.
 * @typedef {Map<string, Map<string, string>>} Graph File → file that it uses → an item used.
 */

const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[^]*?\*\//, // comments
    /[bc]?r(#*)"[^]*?"\1|[bc]?"(?:\\[^]|[^"\\])*"/, // strings
    /b?'(?:\\.[^']*|[^'\\])'|'\w+/u, // characters and lifetimes
    /(?:r#)?\w+|::|\.\.|\S/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);
const DEFINING = new Set(["const", "enum", "fn", "static", "struct", "trait", "type"]);

/** @param {string | undefined} token */
const isName = (token) => /^(r#)?[A-Za-z_]\w*$/.test(token ?? "");

/**
 * @param {string} file
 * @returns {string[]}
 */
function tokensOf(file) {
  const tokens = readFileSync(file, "utf8").match(TOKEN) ?? [];
  return tokens.filter((token) => !/^\/[/*]/.test(token));
}

/**
 * The index after the item, field or statement that starts at `start`.
 * @param {string[]} tokens
 * @param {number} start
 */
function endOfItem(tokens, start) {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const token = tokens[at];
    if ("{([".includes(token)) depth++;
    if ("})]".includes(token)) depth--;
    if (depth < 0) return at;
    if (depth === 0 && (token === ";" || token === "}")) return at + 1;
  }
  return tokens.length;
}

/**
 * Flattens the tree of a `use` declaration, such as `a::{self, b as c, d::*}`.
 * @param {string[]} tokens
 * @param {boolean} exported
 * @returns {Import[]}
 */
function flattenUse(tokens, exported) {
  /** @type {Import[]} */
  const imports = [];
  /** @type {string[][]} */
  const prefixes = [[]];
  /** @type {string[]} */
  let path = [];
  let alias = "";
  for (const [at, token] of [...tokens, ","].entries()) {
    if (token === "{") {
      prefixes.push([...prefixes[prefixes.length - 1], ...path]);
      path = [];
    } else if (token === "," || token === "}") {
      if (path.length > 0) {
        const whole = [...prefixes[prefixes.length - 1], ...path];
        if (whole.at(-1) === "self") whole.pop();
        const name = alias || whole[whole.length - 1];
        imports.push({ path: whole.filter((segment) => segment !== "*"), name, exported });
      }
      [path, alias] = [[], ""];
      if (token === "}") prefixes.pop();
    } else if (tokens[at - 1] === "as") alias = token;
    else if (token !== "::" && token !== "as") path.push(token);
  }
  return imports;
}

/**
 * Reads a module and, through its `mod` declarations, all those below it.
 * @param {string[]} tokens
 * @param {string} file
 * @param {string} folder Where its children's files are.
 * @param {Module} [parent]
 * @returns {Module}
 */
function parseModule(tokens, file, folder, parent) {
  /** @type {Module} */
  const module = { file, parent, children: new Map(), items: new Set(), imports: [], mentions: [] };
  let depth = 0;
  for (let at = 0; at < tokens.length;) {
    const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    if (token === "#" && tokens.slice(at, at + 7).join("") === "#[cfg(test)]") {
      at = endOfItem(tokens, at + 7);
    } else if (token === "use" && next !== "<" && previous !== ":") {
      const end = tokens.indexOf(";", at);
      const exported = previous === "pub" || previous === ")";
      module.imports.push(...flattenUse(tokens.slice(at + 1, end), exported));
      at = end + 1;
    } else if (token === "mod" && isName(next)) {
      const end = endOfItem(tokens, at);
      const below = join(folder, next);
      const own = [`${below}.rs`, join(below, "mod.rs")].find((path) => existsSync(path));
      if (tokens[at + 2] === "{") {
        module.children.set(next, parseModule(tokens.slice(at + 3, end - 1), file, below, module));
      } else if (own) module.children.set(next, parseModule(tokensOf(own), own, below, module));
      at = end;
    } else if (isName(token)) {
      if (depth === 0 && DEFINING.has(previous)) module.items.add(token);
      const path = [token];
      for (at++; tokens[at] === "::" && isName(tokens[at + 1]); at += 2) path.push(tokens[at + 1]);
      if (previous !== "." && previous !== "::" && previous !== "fn") module.mentions.push(path);
    } else {
      depth += Number(token === "{") - Number(token === "}");
      at++;
    }
  }
  return module;
}

/**
 * What a name means in a module. Nothing, if it is local to a function or from another crate.
 * @param {Module} module
 * @param {string} name
 * @param {boolean} continues Whether the path goes on. A module and a function may share a name.
 * @param {Set<Import>} following The imports being followed, which may lead back to themselves.
 * @returns {Target | undefined}
 */
function lookUp(module, name, continues, following) {
  if (name === "self") return { module };
  if (name === "super") return module.parent && { module: module.parent };
  if (name === "crate") {
    return module.parent ? lookUp(module.parent, name, continues, following) : { module };
  }
  const child = module.children.get(name);
  if (child && continues) return { module: child };
  if (module.items.has(name)) return { module, item: name };

  const named = module.imports.filter((entry) => entry.name === name);
  const globs = child || named.length ? [] : module.imports.filter((entry) => entry.name === "*");
  for (const entry of [...named, ...globs].filter((entry) => !following.has(entry))) {
    const followed = new Set([...following, entry]);
    const path = entry.name === "*" ? [...entry.path, name] : entry.path;
    const target = resolve(module, path, continues, followed);
    // `use Enum::*` would otherwise claim every name.
    const isVariant = entry.name === "*" && resolve(module, entry.path, true, followed)?.item;
    if (target && !isVariant) return target;
  }
  return child && { module: child };
}

/**
 * @param {Module} module
 * @param {string[]} path
 * @param {boolean} [continues]
 * @param {Set<Import>} [following]
 * @returns {Target | undefined}
 */
function resolve(module, path, continues = false, following = new Set()) {
  /** @type {Target | undefined} */
  let target = { module };
  for (const [at, name] of path.entries()) {
    target = lookUp(target.module, name, continues || at < path.length - 1, following);
    if (!target || target.item) break;
  }
  return target;
}

/**
 * @param {Module} module
 * @param {Graph} graph
 * @returns {Graph}
 */
function addDependencies(module, graph) {
  const used = graph.get(module.file) ?? new Map();
  graph.set(module.file, used);
  const imported = module.imports.filter((entry) => !entry.exported).map((entry) => entry.path);
  for (const path of [...imported, ...module.mentions]) {
    const target = resolve(module, path);
    if (target?.item && target.module.file !== module.file) {
      used.set(target.module.file, target.item);
    }
  }
  for (const child of module.children.values()) addDependencies(child, graph);
  return graph;
}

/**
 * The files of a shortest cycle through `start`, beginning with it.
 * @param {Graph} graph
 * @param {string} start
 * @returns {string[] | undefined}
 */
function shortestCycle(graph, start) {
  const routes = new Map([[start, [start]]]);
  for (const [file, route] of routes) {
    for (const next of graph.get(file)?.keys() ?? []) {
      if (next === start) return route;
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return undefined;
}

/**
 * Describes enough of a crate's cycles to name every file that is in one.
 * @param {string} folder
 * @returns {string[]}
 */
export function importCycles(folder) {
  const root = ["lib.rs", "main.rs"].map((name) => join(folder, name)).find(existsSync);
  if (!root) throw new Error(`${folder} has no lib.rs or main.rs.`);
  const graph = addDependencies(parseModule(tokensOf(root), root, dirname(root)), new Map());
  const cycles = [...graph.keys()].map((file) => shortestCycle(graph, file) ?? []);
  const named = new Set();
  const descriptions = [];
  for (const cycle of cycles.sort((a, b) => a.length - b.length)) {
    if (cycle.every((file) => named.has(file))) continue;
    const steps = cycle.map((file, at) => {
      const next = cycle[(at + 1) % cycle.length];
      named.add(file);
      return `  ${file} uses ${graph.get(file)?.get(next)} from ${next}`;
    });
    descriptions.push(steps.join("\n"));
  }
  return descriptions;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folders = process.argv.slice(2);
  try {
    if (folders.length === 0) throw new Error("Usage: node tools/check-imports.js FOLDER...");
    for (const cycle of folders.flatMap(importCycles)) {
      console.error(`Import cycle:\n${cycle}`);
      process.exitCode = 1;
    }
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exitCode = 2;
  }
}
