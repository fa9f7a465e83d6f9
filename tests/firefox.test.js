// From a file to its charts, a filter and the exports, in a stock Firefox. Playwright drives only
// its own build of that browser, so this one test uses Puppeteer.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { serveFolder } from "../tools/static-server.js";
import { comparable, csvRows } from "./support/tables.js";

const server = await serveFolder(process.env.MILEPOST_SITE ?? "dist", { base: "/milepost/" });
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  defaultViewport: { width: 1440, height: 900 },
  timeout: 180_000,
});
after(async () => {
  await browser.close();
  server.close();
});

async function exported(page, table) {
  if (!(await page.$(`[data-export=${table}]`))) await page.click("button::-p-text(Export)");
  await page.evaluate(() => {
    window.saved = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob), "#")));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.locator(`[data-export=${table}]`).click();
  return csvRows(await page.evaluate(async () => (await window.saved).text()));
}

for (const name of ["excel-us", "excel-chinese-gbk", "pyarrow-feather", "polars-parquet"]) {
  test(name, async () => {
    const folder = resolve("tests/cases/files", name);
    const [page, errors] = [await browser.newPage(), []];
    page.setDefaultTimeout(180_000);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server.url);
    const input = await page.waitForSelector("input[type=file][multiple]");
    await input.uploadFile(resolve(folder, "in", readdirSync(resolve(folder, "in"))[0]));
    await page.waitForSelector("body[data-state=ready]");

    const charts = { Lags: "lag-trend", Balances: "sales", Overview: "balance" };
    for (const [tab, chart] of Object.entries(charts)) {
      await page.click(`[role=tab]::-p-text(${tab})`);
      await page.waitForSelector(`[data-chart=${chart}] svg text`);
    }
    for (const table of ["snapshot", "balances", "lags"]) {
      const expected = csvRows(readFileSync(resolve(folder, `${table}.csv`)));
      assert.deepEqual(...comparable(await exported(page, table), expected));
    }
    const values = [(await exported(page, "balances"))[0].product_code];
    const filters = JSON.stringify([{ dimension: "product", values }]);
    await page.evaluate((hash) => void (location.hash = hash), `filters=${filters}`);
    await page.waitForSelector(".chips > *");
    const kept = (await exported(page, "snapshot")).map((line) => line.product_code);
    assert.deepEqual([...new Set(kept)], values);
    assert.deepEqual(errors, []);
    await page.close();
  });
}
