// Turns Trunk's output into the site that is published: node tools/finish-site.js FOLDER
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const OFFLINE = new URL("../public/offline/", import.meta.url);
const BROWSER_CHECK = new URL("../public/check-browser.js", import.meta.url);
const CATALOGUES = new URL("../crates/words/src/", import.meta.url);
const WORKER_FILE = /^(core|text|arrow|columnar|workbook)-worker(\.js|_loader\.js|_bg\.wasm)$/;

/** @param {(string | Buffer)[]} parts */
function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

/**
 * @param {string} html
 * @param {RegExp} tag
 * @param {(found: string) => string} change
 */
function replaceTag(html, tag, change) {
  if (!tag.test(html)) throw new Error(`index.html has no tag that matches ${tag}`);
  return html.replace(tag, change);
}

/**
 * The policy forbids inline scripts, and Trunk's loader is one.
 * @param {string} site
 * @param {string} html
 */
function moveScriptsToFiles(site, html) {
  return html.replace(/<script([^>]*)>(.*?)<\/script>/gs, (tag, attributes, code) => {
    if (!code.trim()) return tag;
    const name = `start-${digest(code)}.js`;
    writeFileSync(join(site, name), `${code.trim()}\n`);
    return `<script${attributes} src="./${name}"></script>`;
  });
}

/**
 * Trunk puts no hash in workers' names, so a cache could pair an old worker with a new page.
 * @param {string} site
 * @param {string} html
 */
function moveWorkers(site, html) {
  const names = readdirSync(site)
    .filter((name) => WORKER_FILE.test(name))
    .sort();
  const folder = `workers-${digest(...names.map((name) => readFileSync(join(site, name))))}`;
  mkdirSync(join(site, folder));
  for (const name of names) renameSync(join(site, name), join(site, folder, name));
  const tag = /<meta name="milepost-workers"[^>]*>/;
  return replaceTag(html, tag, () => `<meta name="milepost-workers" content="./${folder}/">`);
}

/**
 * A policy binds only what follows it, so it goes straight after the character set.
 * @param {string} html
 */
function addPolicy(html) {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  return replaceTag(html, /<meta charset[^>]*>/, (charset) => `${charset}\n${policy}`);
}

/**
 * Only a finished site has a service worker to register.
 * @param {string} html
 */
function addRegistration(html) {
  const script = `<script type="module">${readFileSync(new URL("register.js", OFFLINE))}</script>`;
  return replaceTag(html, /<\/head>/, (end) => script + end);
}

/**
 * What each language tells a browser that can't run the page, by its code.
 * @returns {Record<string, Record<string, string>>}
 */
function wordsForUnsupported() {
  const folders = readdirSync(CATALOGUES, { withFileTypes: true }).filter((it) => it.isDirectory());
  return Object.fromEntries(
    folders.map(({ name }) => {
      const file = new URL(`${name}/page/unsupported.json`, CATALOGUES);
      return [name, JSON.parse(readFileSync(file, "utf8"))];
    }),
  );
}

/**
 * Deferred scripts and modules run in order, so the check comes before the page starts.
 * @param {string} html
 */
function addBrowserCheck(html) {
  const words = wordsForUnsupported();
  // Without scripts nothing can choose a language, so each has its sentence.
  const noScript = Object.entries(words)
    .map(([code, { noScript }]) => `<p lang="${code}">${noScript}</p>`)
    .join("");
  const code = readFileSync(BROWSER_CHECK, "utf8");
  const filled = code.replace('JSON.parse("WORDS_JSON")', () => JSON.stringify(words));
  const checked = replaceTag(
    html,
    /<script/,
    (first) => `<script defer>${filled}</script>${first}`,
  );
  return replaceTag(checked, /<noscript>/, (start) => start + noScript);
}

/**
 * Publishing fills in the second tag, and finds it by this very spelling.
 * @param {string} html
 * @param {string} version
 */
function addVersion(html, version) {
  const tags = `<meta name="milepost-version" content="${version}">
<meta name="milepost-workspace" content="">`;
  return replaceTag(html, /<meta name="milepost-workspace"[^>]*>/, () => tags);
}

/** @param {string} site */
function filesOf(site) {
  return readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(site, path)).isFile())
    .sort()
    .map((path) => ({ path: path.replaceAll(sep, "/"), content: readFileSync(join(site, path)) }));
}

/**
 * @param {string} site
 * @param {string} html
 * @returns {string} The version of the site.
 */
function writeServiceWorker(site, html) {
  const code = readFileSync(new URL("service-worker.js", OFFLINE), "utf8");
  const hashed = filesOf(site)
    .filter(({ path }) => path !== "index.html")
    .map(({ path, content }) => ({
      path,
      integrity: `sha256-${createHash("sha256").update(content).digest("base64")}`,
    }));
  const version = digest(JSON.stringify(hashed), html, code);
  const filled = code.replace('JSON.parse("SITE_JSON")', () => JSON.stringify({ version, hashed }));
  writeFileSync(join(site, "service-worker.js"), filled);
  return version;
}

/**
 * @param {string} site
 * @param {string} version
 */
function writeManifest(site, version) {
  const files = filesOf(site).map(({ path, content }) => ({
    path,
    bytes: content.length,
    hash: digest(content),
  }));
  writeFileSync(join(site, "site.json"), `${JSON.stringify({ version, files }, null, 2)}\n`);
}

const site = process.argv[2] ?? "dist";
const index = join(site, "index.html");
const built = addBrowserCheck(addRegistration(readFileSync(index, "utf8")));
const html = addPolicy(moveWorkers(site, moveScriptsToFiles(site, built)));
const version = writeServiceWorker(site, html);
writeFileSync(index, addVersion(html, version));
writeManifest(site, version);
