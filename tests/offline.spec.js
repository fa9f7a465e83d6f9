import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { launchOptions } from "../tools/chromium.js";
import { serveFolder } from "../tools/static-server.js";
import { App } from "./support/app.js";
import { eventsCsv } from "./support/extract.js";
import { expect, SITE, test } from "./support/index.js";
import { erase, keep, openShare, shared, tables } from "./support/sharing.js";

test.use({ serviceWorkers: "allow" });

const orders = { name: "orders.csv", content: eventsCsv(120) };
const manifest = () => JSON.parse(readFileSync(join(SITE, "site.json"), "utf8"));
const cacheNames = (page) => page.evaluate(() => caches.keys());

async function cachedForOffline(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 0 });
}

test("after one visit it works offline, every reader included", async ({ app, page, server }) => {
  await app.load(orders);
  await keep(page);
  await cachedForOffline(page);
  expect(await cacheNames(page)).toEqual([
    `milepost:/reports/milepost/:site:${manifest().version}`,
  ]);
  server.close();

  // The tab of the first visit needs no reload.
  const files = [];
  for (const format of ["arrow", "parquet", "xlsx"]) {
    files.push({ name: `snapshot.${format}`, content: await app.exported("snapshot", format) });
  }
  await page.reload();
  await app.waitFor("ready");
  expect((await shared(page, "Publish a dashboard", "Download site")).length).toBeGreaterThan(1e6);
  await erase(page);
  await expect(page.getByRole("button", { name: "Keep in this browser" })).toBeVisible();
  await app.open();
  await app.load(...files);
  await expect(page.getByText("3 files · 120 lines")).toBeVisible();
});

test("a whole visit asks only for the site's own files, and sends nothing", async ({
  page,
  context,
  server,
}) => {
  const requests = [];
  context.on("request", (request) => requests.push(request));
  const app = new App(page, server.url);
  await app.open();
  await app.load(orders);
  await keep(page);
  await cachedForOffline(page);
  for (const tab of ["Lags", "Balances", "Open orders", "Orders", "Data", "Overview"]) {
    await app.showTab(tab);
    await app.drawn();
  }
  const files = [];
  for (const format of ["parquet", "xlsx"]) {
    files.push({ name: format, content: await app.exported("snapshot", format) });
  }
  await shared(page, "The month's pack", "Download pack");
  await shared(page, "Workspace file", "Save workspace");
  await shared(page, "Publish a dashboard", "Download site");
  await page.reload();
  await app.waitFor("ready");
  await app.pick(...files);
  await expect(page.getByText("3 files")).toBeVisible();

  const own = ["", "site.json", ...manifest().files.map(({ path }) => path)];
  const sent = requests.filter((request) => !request.url().startsWith(`blob:`));
  const paths = sent.map((request) => request.url().replace(server.url, "").split("#")[0]);
  expect(paths.filter((path) => !own.includes(path))).toEqual([]);
  expect(paths.filter((path) => path.endsWith("workbook-worker_bg.wasm"))).not.toEqual([]);
  expect(sent.filter((request) => request.method() !== "GET" || request.postData())).toEqual([]);
});

/** Turns a copy of the site into a later version, whose workers are elsewhere. */
function update(folder) {
  const { version, files } = manifest();
  const workers = files.find(({ path }) => path.startsWith("workers-")).path.split("/")[0];
  const next = { version: "f".repeat(16), workers: `workers-${"e".repeat(16)}` };
  renameSync(join(folder, workers), join(folder, next.workers));
  for (const name of ["index.html", "site.json", "service-worker.js"]) {
    const text = readFileSync(join(folder, name), "utf8");
    const updated = text.replaceAll(version, next.version).replaceAll(workers, next.workers);
    writeFileSync(join(folder, name), updated);
  }
  return next;
}

test("an update never mixes versions, even if it is incomplete", async ({ browser }, info) => {
  const folder = info.outputPath("site");
  cpSync(SITE, folder, { recursive: true });
  const server = await serveFolder(folder, { base: "/a/" });
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const visit = async () => {
    const app = new App(await context.newPage(), server.url);
    await app.open();
    return app;
  };
  const versionOf = ({ page }) => page.getAttribute("meta[name=milepost-version]", "content");
  const install = ({ page }) =>
    page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 50));
      return worker?.state ?? "redundant";
    });
  const old = await visit();
  await cachedForOffline(old.page);
  await old.page.evaluate(() => caches.open("milepost:/a/b/:site:neighbour"));

  const next = update(folder);
  const reader = join(folder, next.workers, "workbook-worker_bg.wasm");
  const whole = readFileSync(reader);
  rmSync(reader);
  expect(await install(old)).toBe("redundant");
  writeFileSync(reader, whole);
  expect(await install(old)).toBe("installed");

  // The open tab still gets its own readers, which the server no longer has.
  await old.load(orders);
  await old.exported("snapshot", "xlsx");
  server.close();
  const fresh = await visit();
  expect(await versionOf(fresh)).toBe(next.version);
  await fresh.load({ name: "lines", content: await old.exported("snapshot", "parquet") });

  await Promise.all([old.page.close(), fresh.page.close()]);
  await expect(async () => {
    const { page } = await visit();
    const names = await cacheNames(page);
    await page.close();
    expect(names).toEqual(["milepost:/a/b/:site:neighbour", `milepost:/a/:site:${next.version}`]);
  }).toPass();
  await context.close();
});

test("on plain HTTP it works, and says what is missing", async ({ playwright, server }) => {
  const options = launchOptions();
  const args = options.args.map((arg) => arg.replace("=MAP", "=MAP intranet.test 127.0.0.1, MAP"));
  const browser = await playwright.chromium.launch({ ...options, args });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const app = new App(page, server.url.replace("127.0.0.1", "intranet.test"));
  await app.open();
  await expect(page.getByText(/plain HTTP, where browsers allow no offline use/)).toBeVisible();
  await app.load(orders);
  const expected = await tables(app);
  await keep(page);
  await page.reload();
  await app.waitFor("ready");
  expect(await tables(app)).toEqual(expected);
  await shared(page, "Publish a dashboard", "Download site");
  const dialog = await openShare(page, "Link to this view");
  await dialog.getByRole("button", { name: "Copy link" }).click();
  await expect(dialog.getByText("The link is selected")).toBeVisible();
  expect(errors).toEqual([]);
  await browser.close();
});
