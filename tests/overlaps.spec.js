// A newer extract corrects an older one, and the page says where they differ.
import { readFile } from "node:fs/promises";

import { csvRows, expect, expectAccessible, test } from "./support/index.js";
import { figure, openTab } from "./support/screen.js";
import { expectKept, keep } from "./support/sharing.js";

/** Seven orders of one amount. */
function extract(name, amount) {
  const rows = [1, 2, 3, 4, 5, 6, 7].map((n) => `${n},Lamp,placed,2024-01-0${n},1,${amount}\n`);
  const heading = "order_number,product_code,order_status,status_date,quantity,order_amount\n";
  return { name, content: heading + rows.join("") };
}

const sales = (page) => figure(page, "Sales, Jan 2024");

async function downloadAll(scope) {
  const [download] = await Promise.all([
    scope.page().waitForEvent("download"),
    scope.getByRole("button", { name: "Download all" }).click(),
  ]);
  return csvRows(await readFile(await download.path()));
}

test("a corrected extract's differences are shown and downloaded", async ({ app, page }) => {
  await app.load(extract("week9.csv", 100));
  await app.load(extract("week10.csv", 80));
  await expect(sales(page)).toHaveText("560.00");
  const firstRow = ["1", "Lamp", "order_amount", "80", "100", "week10.csv", "week9.csv"];
  const firstCells = (scope) => scope.locator("tbody tr").first().locator("th, td");

  const changes = page.locator(".changes");
  await expect(changes).toContainText("7 differences");
  await expect(changes).toContainText("The first 5 of 7");
  await expect(firstCells(changes.locator(".differences"))).toHaveText(firstRow);
  await expectAccessible(page);
  const all = await downloadAll(changes);
  expect(all).toHaveLength(7);
  expect(Object.values(all[0])).toEqual([...firstRow, "2", "2"]);

  await changes.getByRole("button", { name: "Dismiss" }).click();
  await openTab(page, "Data");
  const finding = page.locator("details", { hasText: "Extracts differ" });
  await expect(finding.locator(".fault-count")).toHaveText("7");
  await finding.locator("summary").click();
  await expect(firstCells(finding)).toHaveText(firstRow);
  expect(await downloadAll(finding)).toEqual(all);
});

test("a file added again under its name corrects what was kept", async ({ app, page }) => {
  await app.load(extract("orders.csv", 100));
  await keep(page);
  await app.open();
  await app.waitFor("ready");
  await expect(sales(page)).toHaveText("700.00");

  await app.load(extract("orders.csv", 80));
  await expect(sales(page)).toHaveText("560.00");
  await expect(page.locator(".changes")).toContainText("7 differences");
  await expectKept(page);
  await app.open();
  await app.waitFor("ready");
  await expect(sales(page)).toHaveText("560.00");
});
