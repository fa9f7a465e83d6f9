import { readFileSync } from "node:fs";

import { App } from "./support/app.js";
import { eventsCsv } from "./support/extract.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { expectKept, keep, shared, tables } from "./support/sharing.js";

const first = { name: "first.csv", content: eventsCsv(300) };
const second = { name: "second.csv", content: eventsCsv(300, 201) };

const databases = (page) =>
  page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));

async function anotherTab(app) {
  const other = new App(await app.page.context().newPage(), app.url);
  await other.open();
  return other;
}

async function expectToReopen(app, summary) {
  const other = await anotherTab(app);
  await other.waitFor("ready");
  await expect(other.page.getByRole("banner").getByText(summary)).toBeVisible();
  return other;
}

test("keep, reload and an overlapping extract equal everything at once", async ({ app, page }) => {
  const atOnce = await anotherTab(app);
  await atOnce.load(first, second);
  const expected = await tables(atOnce);
  await atOnce.page.close();

  await app.load(first);
  await app.showTab("Balances");
  expect(await databases(page)).toEqual([]);
  await keep(page);
  await app.open();
  await app.waitFor("ready");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Balances");

  await app.load(second);
  await expect(page.getByText(/^200 new lines · 0 lines advanced .* restated$/)).toBeVisible();
  await expect(page.getByRole("grid", { name: "Restated months" })).toContainText("Jan 2016");
  await expectAccessible(page);
  expect(await tables(app)).toEqual(expected);
  await expectKept(page);
  expect(await tables(await expectToReopen(app, "2 files · 500 lines"))).toEqual(expected);
});

test("one click erases it, and another tab doesn't bring it back", async ({ app, page }) => {
  await app.load(first);
  await keep(page);
  expect(await databases(page)).toEqual(["milepost:/reports/milepost/:workspace"]);
  const other = await expectToReopen(app, "300 lines");
  await page.getByRole("button", { name: "Erase" }).click();
  await expect(page.getByRole("button", { name: "Keep in this browser" })).toBeVisible();
  await other.load(second);
  await expect(other.page.getByRole("button", { name: "Keep in this browser" })).toBeVisible();
  expect(await databases(page)).toEqual([]);
});

test("a tab that is behind overwrites nothing until it is told to", async ({ app, page }) => {
  await app.load(first);
  await keep(page);
  const other = await expectToReopen(app, "300 lines");
  await other.load(second);
  await expectKept(other.page);

  await app.load({ name: "third.csv", content: eventsCsv(7, 900) });
  await expect(page.getByText("Another tab has changed")).toBeVisible();
  await expectToReopen(app, "500 lines");
  await page.getByRole("button", { name: "Keep this instead" }).click();
  await expectKept(page);
  await expectToReopen(app, "307 lines");
});

test("a tab closed in the middle of a write leaves the last good state", async ({ app, page }) => {
  await app.load(first);
  await keep(page);
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      // Requests without end hold the transaction open after the workspace has gone in.
      const holdOpen = () => {
        document.title = "writing";
        this.count().onsuccess = holdOpen;
      };
      const request = put.call(this, value, key);
      if (value instanceof Blob) request.onsuccess = holdOpen;
      return request;
    };
  });
  await app.load(second);
  await expect(page).toHaveTitle("writing");
  await page.close();
  await expectToReopen(app, "1 file · 300 lines");
});

test("a full disk is reported and leaves the last good state", async ({ app, page, context }) => {
  const [devtools, origin] = [await context.newCDPSession(page), new URL(app.url).origin];
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  await app.load(first);
  await keep(page);
  await app.load({ name: "large.csv", content: eventsCsv(12_000, 1001) });
  await expect(page.getByText(/no room for it. What was kept before is still there/)).toBeVisible();
  await expectToReopen(app, "1 file · 300 lines");
});

test("removing every file doesn't let the next one replace what is kept", async ({ app, page }) => {
  await app.load(first);
  await keep(page);
  await app.showTab("Data");
  await page.getByRole("button", { name: "Remove first.csv" }).click();
  await app.waitFor("empty");
  await app.load({ name: "other.csv", content: eventsCsv(7, 900) });
  await page.getByRole("button", { name: "Open the kept one" }).click();
  await expect(page.getByText("1 file · 300 lines")).toBeVisible();
});

test("a workspace file opens with its view, whatever it is called", async ({ app, page }) => {
  await app.load(first, second);
  await app.changeView("tab=lags&as_of=2017-03-31");
  const expected = await tables(app);
  const content = await shared(page, "Workspace file", "Save workspace");

  const other = await anotherTab(app);
  await other.load({ name: "attachment.dat", content });
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Lags");
  expect(await tables(other)).toEqual(expected);
});

test("the workspace of format 1 opens", async ({ app, page }) => {
  await app.load("tests/formats/v1/orders.milepost");
  await expect(page.getByText("3 files · 3 lines")).toBeVisible();
  await expect(page.locator("[data-chart=balance-table]")).toContainText("1,250.50");
});

test("a workspace that an earlier version kept opens with its view", async ({ app, page }) => {
  await app.waitFor("empty");
  const bytes = [...readFileSync("tests/formats/v1/orders.milepost")];
  await page.evaluate(async (bytes) => {
    const opening = indexedDB.open("milepost:/reports/milepost/:workspace", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("values");
      const values = [1_700_000_000_000.5, new Blob([new Uint8Array(bytes)]), "tab=lags"];
      values.forEach((value, key) => store.put(value, key));
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, bytes);
  const other = await expectToReopen(app, "3 files · 3 lines");
  await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Lags");
  await expectKept(other.page);
});
