import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { unzipSync } from "fflate";

import { serveFolder } from "../tools/static-server.js";
import { App } from "./support/app.js";
import { eventsCsv } from "./support/extract.js";
import { csvRows, expect, expectAccessible, SITE, test } from "./support/index.js";
import {
  downloadFrom,
  keep,
  openFromDisk,
  openShare,
  shared,
  tables,
  unzipInto,
} from "./support/sharing.js";

const orders = {
  name: "orders.csv",
  content: `${eventsCsv(300, 7_770_001)}8880001,1,P1,secret date,N,5.00,1,North\n`,
};
const NORTH = `filters=${encodeURIComponent('[{"dimension":{"attribute":"region"},"values":["North"]}]')}`;
const FIGURES = ["balances", "lags"];

test("a link carries the view and the settings, and no rows", async ({ app, page, context }) => {
  await app.load(orders);
  const settings = encodeURIComponent('{"calendar":{"weekend":[5,6,7]}}');
  await app.changeView(`tab=lags&lag.unit=working_days&${NORTH}`);
  const usual = await tables(app, FIGURES);
  await app.changeView(`tab=lags&lag.unit=working_days&${NORTH}&settings=${settings}`);
  await expect.poll(() => tables(app, FIGURES)).not.toEqual(usual);
  const expected = await tables(app, FIGURES);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const dialog = await openShare(page, "Link to this view");
  await dialog.getByRole("button", { name: "Copy link" }).click();
  await expect(dialog.getByText("Copied.")).toBeVisible();
  await expectAccessible(page);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.split("#")[0]).toBe(app.url);
  expect(link).not.toContain("777");

  const other = new App(await context.newPage(), link);
  await other.open();
  await other.load(orders);
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Lags");
  expect(await tables(other, FIGURES)).toEqual(expected);
});

test("a link's settings don't replace the kept ones", async ({ app, page }) => {
  await app.load(orders);
  await keep(page);
  await page.goto("about:blank");
  await app.open(`#settings=${encodeURIComponent('{"calendar":{"weekend":[1]}}')}`);
  await expect(page.getByText(/The link has other settings .* isn't being kept/)).toBeVisible();
});

test("a published zip opens on its charts from a sub-path, and can be refreshed", async ({
  app,
  page,
  browser,
}, info) => {
  await app.load(orders);
  await app.changeView("tab=balances");
  const expected = await tables(app, FIGURES);
  const dialog = await openShare(page, "Publish a dashboard");
  await expect(dialog).toContainText("all 300 lines");
  await dialog.getByLabel("region").check();
  await expectAccessible(page);
  const folder = info.outputPath("site");
  unzipInto(folder, await downloadFrom(page, "Download site"));
  const workspace = join(folder, "workspace.milepost");
  expect(readFileSync(workspace, "utf8")).not.toMatch(/secret|8880001/);
  for (const { path } of JSON.parse(readFileSync(join(SITE, "site.json"), "utf8")).files) {
    const isSame = readFileSync(join(folder, path)).equals(readFileSync(join(SITE, path)));
    expect(isSame, path).toBe(path !== "index.html");
  }

  const server = await serveFolder(folder, { base: "/teams/north/" });
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const visitor = new App(await context.newPage(), server.url);
  await visitor.open();
  await visitor.waitFor("ready");
  await expect(visitor.page.getByRole("tab", { selected: true })).toHaveText("Balances");
  expect(await tables(visitor, FIGURES)).toEqual(expected);
  const lines = csvRows(await visitor.exported("snapshot"));
  expect(new Set(lines.map((line) => line.customer_number))).toEqual(new Set([""]));
  expect(lines.map((line) => line.region)).toContain("North");

  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller, null, {
    timeout: 0,
  });
  writeFileSync(workspace, readFileSync("tests/formats/v1/orders.milepost"));
  for (const isOnline of [true, false]) {
    if (!isOnline) server.close();
    await visitor.open();
    await expect(visitor.page.getByText("3 files · 3 lines")).toBeVisible();
    await visitor.waitFor("ready");
  }
  await context.close();
});

test("hostile product names stay text everywhere", async ({ app, page, browser }, info) => {
  const [markup, formula] = ["<img src=x onerror=alert(1)>", "=1+1"];
  const closer = "</style></svg><img src=y>";
  const names = [markup, formula, closer];
  const content = eventsCsv(90).replace(/,P(\d+),/g, (_, n) => `,${names[n % 3]},`);
  await app.load({ name: `${markup}.csv`, content: `${content}0,1,P,${formula},N,1,1,North\n` });
  for (const tab of ["Data", "Orders", "Open orders", "Lags", "Overview", "Balances"]) {
    await app.showTab(tab);
    await app.drawn();
    await expect(page.locator("img")).toHaveCount(0);
  }
  await expect(page.locator("[data-chart=balance-table]")).toContainText(markup);

  for (const table of ["snapshot", "balances", "lags"]) {
    const products = csvRows(await app.exported(table, "csv")).map((row) => row.product_code);
    expect(products).toEqual(expect.arrayContaining([markup, `'${formula}`]));
    const book = unzipSync(await app.exported(table, "xlsx"));
    const xml = Object.values(book).map((part) => Buffer.from(part).toString());
    expect(xml.join()).toContain(`<t>${formula}</t>`);
    expect(xml.join()).not.toMatch(/<f[ >]|<img/);
  }
  expect(csvRows(await app.exported("problems", "csv"))[0].value).toBe(`'${formula}`);
  for (const format of ["arrow", "parquet"]) {
    const other = new App(await page.context().newPage(), app.url);
    await other.open();
    await other.load({ name: "snapshot", content: await app.exported("snapshot", format) });
    await other.showTab("Balances");
    const table = other.page.locator("[data-chart=balance-table]");
    for (const name of names) await expect(table.getByText(name, { exact: true })).toHaveCount(1);
    await other.page.close();
  }

  await page.keyboard.press("Escape");
  const chart = async (format) => {
    await page.locator("[data-chart=balance]").getByRole("button", { name: "Download" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: format, exact: true }).click();
    return readFileSync(await (await download).path());
  };
  expect(String(await chart("CSV"))).not.toMatch(/(^|,)"?=/m);
  const files = { "chart.svg": await chart("SVG") };
  const filter = JSON.stringify([{ dimension: "product", values: names }]);
  await app.changeView(`filters=${encodeURIComponent(filter)}`);
  files["pack.html"] = await shared(page, "The month's pack", "Download pack");
  for (const [name, file] of Object.entries(files)) {
    const opened = await openFromDisk(browser, info.outputPath(name), file);
    await expect(opened.page.locator("img, parsererror")).toHaveCount(0);
    await expect(opened.page.locator(":root")).toContainText("<img src=");
    await expect(opened.page.locator(":root")).toContainText(formula);
    expect(opened.faults).toEqual([]);
  }
});
