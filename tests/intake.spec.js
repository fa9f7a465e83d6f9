import { mkdir, writeFile } from "node:fs/promises";

import { expect, test } from "./support/index.js";
import { figure, openTab, press } from "./support/screen.js";

function sale(name, order, amount) {
  const heading = "order_number,product_code,order_date,order_amount";
  return { name, content: `${heading}\n${order},a,2024-01-31,${amount}\n` };
}

const sales = (page) => figure(page, "Sales, Jan 2024");

test("a dropped folder is walked to its end", async ({ app, page }, testInfo) => {
  const folder = testInfo.outputPath("orders");
  await mkdir(`${folder}/late`, { recursive: true });
  await writeFile(`${folder}/_SUCCESS`, "");
  // A browser lists a folder a hundred entries at a time.
  for (let part = 0; part < 105; part += 1) {
    const name = `part-${String(part).padStart(5, "0")}`;
    await writeFile(`${folder}/${name}`, sale(name, part, 1).content);
  }
  await writeFile(`${folder}/late/more.csv`, sale("more.csv", "x", 1000).content);

  await app.dropPaths(folder);
  await app.waitFor("ready");
  await expect(sales(page)).toHaveText("1,105.00");
});

test("a file that fails is named, and the state is failed only with no data", async ({
  app,
  page,
}) => {
  const broken = { name: "broken.csv.gz", content: Buffer.from([0x1f, 0x8b, 8, 0, 0]) };
  await app.pick(broken);
  expect(await app.settled()).toBe("failed");
  await app.load(sale("a.csv", 1, 10));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.load(broken);
  await expect(page.getByRole("alert")).toContainText("broken.csv.gz");
  await press(page, "Dismiss");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(sales(page)).toHaveText("10.00");
});

test("an engine that dies comes back with the files that were loaded", async ({
  app,
  guard,
  page,
}) => {
  guard.expectErrors(/on purpose/);
  await app.load(sale("a.csv", 1, 1), sale("b.csv", 2, 20));
  await app.load(sale("c.csv", 3, 300));
  await openTab(page, "Data");
  await press(page, "Remove b.csv");
  await openTab(page, "Overview");

  const [engine] = page.workers();
  await engine.evaluate(() => {
    setTimeout(() => reportError(new Error("on purpose")), 100);
  });
  await expect(page.getByRole("alert")).toContainText("was restarted");
  await app.waitFor("ready");
  await expect(sales(page)).toHaveText("301.00");
  await app.load(sale("d.csv", 4, 4000));
  await expect(sales(page)).toHaveText("4,301.00");
});
