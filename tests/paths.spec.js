import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test, TOOL } from "./support/index.js";
import {
  card,
  choose,
  clickAt,
  figure,
  labelAt,
  openTab,
  press,
  tableOf,
  tile,
  total,
} from "./support/screen.js";

const HISTORIES = [
  "Placed 01,Shipped 03,Delivered 05",
  "Placed 02,Shipped 06,Delivered 10",
  "Placed 01,On hold 02,Processing 05,On hold 06,Shipped 10,Delivered 20",
  "Placed 03,On hold 04,Cancelled 06",
  "Placed 08,On hold 11",
];
const rows = HISTORIES.flatMap((history, order) =>
  history.split(",").map((it) => `${order + 1},Cup,${it.slice(0, -3)},2016-06-${it.slice(-2)},10`),
);
const ORDERS = {
  name: "orders.csv",
  content: `order_number,product_code,order_status,status_date,order_amount\n${rows.join("\n")}\n`,
};

test.beforeEach(async ({ app, page }) => {
  await app.load(ORDERS);
  await openTab(page, "Paths");
});

test("the tab ranks the paths, maps the steps and times the holds", async ({ page }) => {
  await expect(figure(page, "On the commonest path")).toHaveText("40.0%");
  await expect(figure(page, "Time on hold")).toHaveText("7 days");
  expect((await tableOf(page, "ranked-paths"))[0]).toMatchObject({
    Path: "Placed > Shipped > Delivered",
    Lines: "2",
    "Median days": "4",
  });
  expect((await tableOf(page, "statuses"))[1]).toMatchObject({
    Status: "On hold",
    "Median stay": "3 days",
    Cancelled: "33.3%",
  });
  const skip = await clickAt(page, await labelAt(page, "path-map", "2 · 2 d"));
  await press(skip, "Show 2 lines");
  await expect(page.locator(".orders .chip")).toHaveText(
    "Went from “Placed” straight to “Shipped”",
  );
  await expect(total(page)).toContainText("2 lines");
});

test("a status filters and groups the other tabs", async ({ page }) => {
  await press(await clickAt(page, await labelAt(page, "path-map", "On hold")), "Filter to On hold");
  await expect(figure(page, "Put on hold")).toHaveText("100.0%");
  await openTab(page, "Lags");
  await choose(page, "Group by", "On hold");
  await expect(card(page, "lag-box-plots").locator(".canvas")).toContainText("twice");
  await expect(card(page, "lag-box-plots").locator(".canvas")).not.toContainText("never");
});

test("a line that is still on hold says so in its timeline", async ({ page }) => {
  await press(tile(page, "Put on hold"), "1 still on hold");
  await page.locator(".lines [role=row]").nth(1).click();
  await expect(page.locator(".timeline .event-name")).toHaveText(["Order", "On hold"]);
});

test("the download is the tool's file", async ({ app }, info) => {
  const [input, out] = [info.outputPath(ORDERS.name), info.outputPath("out")];
  writeFileSync(input, ORDERS.content);
  execFileSync(TOOL, ["build", input, "--out", out, "--tables", "paths"], { stdio: "pipe" });
  expect(String(await app.exported("paths"))).toBe(readFileSync(join(out, "paths.csv"), "utf8"));
});

test("the dialog for a dashboard says whether statuses go in as written", async ({ page }) => {
  await openTab(page, "Lags");
  await press(page, "Share");
  await page.getByRole("button", { name: /^Publish a dashboard/ }).click();
  await expect(page.getByRole("dialog")).toContainText("become plain words");
  await page.getByRole("checkbox", { name: "Statuses and paths" }).check();
  await expect(page.getByRole("dialog")).toContainText("Statuses go in as written");
});
