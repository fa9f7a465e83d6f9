import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { eventsCsv } from "./support/extract.js";
import { expect, expectAccessible, test, TOOL } from "./support/index.js";
import { expectKept, keep, shared } from "./support/sharing.js";

const own = { name: "own.csv", content: eventsCsv(7) };

/** @param {import("@playwright/test").Page} page */
const mark = (page) => page.getByRole("banner").getByText("Sample data");

test.beforeEach(async ({ app, page }) => {
  await page.getByRole("button", { name: "Try sample data" }).click();
  await app.waitFor("ready");
});

test("the sample is marked, and gives way to a real file with its view", async ({ app, page }) => {
  await expect(mark(page)).toBeVisible();
  await expect(page.getByRole("main")).toContainText("invented orders");
  await expectAccessible(page);
  const report = await shared(page, "The month's pack", "Download pack");
  expect(String(report)).toContain("these figures are of invented orders");

  await app.changeView(
    `filters=${encodeURIComponent('[{"dimension":"product","values":["TN-600"]}]')}`,
  );
  await app.load(own);
  await expect(page.getByText("1 file · 7 lines")).toBeVisible();
  await expect(page.getByText(/Sample data|What changed|TN-600/)).toHaveCount(0);
});

test("the sample is still known once it is stored, and never joins real files", async ({
  app,
  page,
}) => {
  const workspace = { name: "w", content: await shared(page, "Workspace file", "Save workspace") };
  await keep(page);
  await app.open();
  await app.waitFor("ready");
  await expectKept(page);
  await expect(mark(page)).toBeVisible();

  await app.load(own);
  await expect(page.getByText("1 file · 7 lines")).toBeVisible();
  await app.load(workspace);
  await expect(page.getByRole("alert")).toContainText("The sample was left out.");
  await expect(page.getByText("1 file · 7 lines")).toBeVisible();
});

test("settings that are dropped on the sample outlast it", async ({ app, page }) => {
  const columns = Object.entries({ a: "order", b: { milestone: "order" }, c: "amount" });
  const mapping = {
    kind: "milestone_columns",
    columns: columns.map(([name, role]) => ({ name, role })),
  };
  const content = JSON.stringify({ milepost_settings: 3, settings: { mappings: [mapping] } });
  await app.pick({ name: "mine.json", content });
  await app.waitFor("empty");
  await app.load({ name: "own.csv", content: "a,b,c\n900,2025-03-01,12\n901,2025-03-02,30\n" });
  await app.showTab("Data");
  await expect(page.getByRole("button", { name: "Recognise these files afresh" })).toBeVisible();
});

test("a workspace that holds the sample and real files opens whole, and says so", async ({
  app,
  page,
}, info) => {
  const [sample, real, out, both] = ["w", own.name, "out", "both"].map((it) => info.outputPath(it));
  writeFileSync(sample, await shared(page, "Workspace file", "Save workspace"));
  writeFileSync(real, own.content);
  const built = spawnSync(TOOL, ["build", sample, real, "--out", out, "--workspace", both]);
  expect(String(built.stderr)).toContain("sample data, which is invented");

  await app.open();
  await app.load(both);
  await expect(page.getByText("add the sample's invented orders to real ones")).toBeVisible();
  await page.getByRole("button", { name: "Remove the sample" }).click();
  await expect(page.getByText("1 file · 7 lines")).toBeVisible();
  await expect(mark(page)).toHaveCount(0);
});
