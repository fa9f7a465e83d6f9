import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";

import { caseFiles, expect, expectAccessible, test, TOOL } from "./support/index.js";

const SAMPLE = `order_number,product_code,order_status,status_date,entry_date,order_amount
1,p1,N,2016-06-01,2016-06-02,12.50
1,p1,S,2016-06-03,2016-06-04,12.50
2,p2,N,2016-07-01,2016-07-02,8.25
`;

async function openDialog(page) {
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("button", { name: "Spark SQL" }).click();
}

async function downloadWith(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return download.path();
}

test("the page's Spark scripts are the tool's, for the settings that it saves", async ({
  app,
  page,
}) => {
  await app.load({ name: "sample.csv", content: SAMPLE });
  await app.showTab("Data");
  const settings = await downloadWith(page, "Save settings");
  await openDialog(page);
  await page.getByLabel("Source table").fill("sales.order_events");
  await expectAccessible(page);

  const job = ["sql", "--settings", settings, "--table", "sales.order_events"];
  for (const [load, ...flags] of [["full"], ["periodic", "--periodic"]]) {
    const script = await readFile(await downloadWith(page, `Download ${load} load`), "utf8");
    expect(script).toContain("FROM `sales`.`order_events`");
    expect(script).toBe(execFileSync(TOOL, [...job, ...flags], { encoding: "utf8" }));
  }
});

test("files that no Spark script can stand for are refused by name", async ({ app, page }) => {
  await app.load(...caseFiles("rules/history-and-lines"));
  await openDialog(page);
  await page.getByRole("button", { name: "Download full load" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Order lines");
});
