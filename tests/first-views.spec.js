import { readFile } from "node:fs/promises";

import { expect, test } from "./support/index.js";
import { card, choose, gridRows, openTab, press, tableOf } from "./support/screen.js";

const HEADER =
  "order_number,product_code,category,customer_number,order_date,ship_date,request_delivery_date,amount\n";

/** 300 products over six months, two lines to an order. The last 20 orders are open. */
function shop(extra = "") {
  const rows = Array.from({ length: 600 }, (_, line) => {
    const [order, product] = [line >> 1, line % 300];
    const month = `2024-0${1 + Math.floor(line / 100)}`;
    const dates =
      order < 280
        ? `${month}-10,${month}-1${2 + (order % 5)}`
        : `${month}-0${1 + (order % 2) * 8},`;
    return `A${order},P${product},Kind ${product % 4},C${order % 7},${dates},${month}-20,${10 + (line % 2) * 5}\n`;
  });
  return { name: "shop.csv", content: HEADER + rows.join("") + extra };
}

const group = (page) => page.getByLabel("Group by").locator("option:checked");

test("many small products start from their category, and a choice of Product stands", async ({
  app,
  page,
}) => {
  await app.load(shop());
  await expect(group(page)).toHaveText("Category");
  await choose(page, "Group by", "Product");
  await app.load({
    name: "more.csv",
    content: `${HEADER}B1,P1,Kind 1,C1,2024-06-11,,2024-06-20,10\n`,
  });
  await expect(group(page)).toHaveText("Product");
  await page.reload();
  await app.load(shop());
  await expect(group(page)).toHaveText("Product");
});

test("an address that names no group still means Product", async ({ app, page }) => {
  await page.goto("about:blank");
  await app.open("#tab=balances");
  await app.load(shop());
  await expect(group(page)).toHaveText("Product");
});

test("one line dated decades early leaves the other months their room", async ({ app, page }) => {
  await app.load(shop("Z,P1,Kind 1,C1,2004-03-10,2024-03-12,2024-03-20,10\n"));
  await openTab(page, "Lags");
  const charts = page.locator("[data-chart]", { hasText: "May 2004 – Nov 2023 not drawn" });
  await expect(charts).toHaveCount(2);
  await expect(charts.filter({ hasText: "↑ 7,307" })).toHaveCount(1);
  await expect(charts.filter({ hasText: "days or more" })).toHaveCount(1);
  await openTab(page, "Balances");
  await expect(charts.first()).toBeVisible();
});

test("the grid opens sorted by the lag that was clicked", async ({ app, page }) => {
  await app.load(shop());
  await openTab(page, "Lags");
  await page.getByRole("gridcell", { name: "560", exact: true }).first().click();
  await expect(page.getByRole("columnheader", { name: "Lag days" })).toHaveAttribute(
    "aria-sort",
    "descending",
  );
  expect((await gridRows(page))[0]).toMatchObject({ "Lag days": "6", "Lag state": "finished" });
});

test("lines to chase roll up, are limited to idle ones, and download in full", async ({
  app,
  page,
}) => {
  await app.load(shop());
  await openTab(page, "Open orders");
  const chase = card(page, "stuck-lines");
  const first = async () => (await tableOf(page, "stuck-lines"))[0];
  const csvRows = async () => {
    await press(chase, "Download");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      chase.getByRole("button", { name: /CSV/ }).click(),
    ]);
    return (
      String(await readFile(await download.path()))
        .trim()
        .split("\n").length - 1
    );
  };
  await expect.poll(first).toMatchObject({ Order: "A280", Customer: "C0", Due: "20 Jun 2024" });
  expect(await csvRows()).toBe(40);
  await choose(page, "Idle for", "8–180 days");
  await press(chase, "Orders");
  await expect.poll(first).toMatchObject({ Order: "A280", Lines: "2", Outstanding: "25.00" });
  await expect(chase).toContainText("10 orders");
  expect(await csvRows()).toBe(10);
});
