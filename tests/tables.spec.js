// Tables as people have them: in folders, in old encodings, in UTC, and with parts that go unused.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { workbook, writeTree, zipped } from "./support/files.js";
import { csvRows, expect, expectAccessible, test, TOOL } from "./support/index.js";
import { choose, figure, openTab, press } from "./support/screen.js";

const HEADING = "order_number,product_code,order_date,order_amount";
const sales = (...rows) => `${[HEADING, ...rows].join("\n")}\n`;

/** Some columns of the snapshot, as a text for each line. */
async function lines(app, ...columns) {
  const rows = csvRows(await app.exported("snapshot"));
  await app.page.keyboard.press("Escape");
  return rows.map((row) => columns.map((column) => row[column]).join(" "));
}

const WAYS = {
  folder: async (app, tree, testInfo) => {
    await writeTree(testInfo.outputPath("in"), tree);
    await app.dropPaths(testInfo.outputPath("in", "orders"));
  },
  zip: (app, tree) => app.drop({ name: "export.zip", content: zipped(tree) }),
};

/** A Delta table whose second version corrects order 1 and deletes order 2. */
function deltaTable(testInfo) {
  const parquet = (...rows) => {
    const [input, out] = [testInfo.outputPath("part.csv"), testInfo.outputPath("part")];
    writeFileSync(input, sales(...rows));
    execFileSync(TOOL, ["build", input, "--out", out, "--format", "parquet"], { stdio: "pipe" });
    return readFileSync(`${out}/snapshot.parquet`);
  };
  const log = (...actions) => actions.map((action) => `${JSON.stringify(action)}\n`).join("");
  const [before, after] = ["part-00000-b.parquet", "part-00000-a.parquet"];
  return {
    [`orders/${before}`]: parquet("1,a,2024-01-30,100", "2,a,2024-01-31,20"),
    [`orders/${after}`]: parquet("1,a,2024-01-30,80"),
    "orders/_delta_log/00000000000000000000.json": log(
      { protocol: { minReaderVersion: 1, minWriterVersion: 2 } },
      { add: { path: before, partitionValues: {} } },
    ),
    "orders/_delta_log/00000000000000000001.json": log(
      { remove: { path: before } },
      { add: { path: after, partitionValues: {} } },
    ),
  };
}

for (const [way, give] of Object.entries(WAYS)) {
  test(`key=value folders are columns, in a ${way}`, async ({ app }, testInfo) => {
    const tree = {
      "orders/_SUCCESS": "",
      "orders/region=North/part-0.csv": sales("1,a,2024-01-30,10"),
      "orders/region=North/part-1.csv": sales("2,a,2024-01-31,20"),
      "orders/region=Far%20South/part-0.csv": sales("3,b,2024-01-31,300"),
    };
    await give(app, tree, testInfo);
    expect(await app.settled()).toBe("ready");
    expect(await lines(app, "order_number", "region")).toEqual([
      "1 North",
      "2 North",
      "3 Far South",
    ]);
  });

  test(`only a Delta table's live files count, in a ${way}`, async ({ app, page }, testInfo) => {
    await give(app, deltaTable(testInfo), testInfo);
    expect(await app.settled()).toBe("ready");
    await expect(figure(page, "Sales, Jan 2024")).toHaveText("80.00");
  });

  test(`a Delta table with half a log is refused, in a ${way}`, async ({ app, page }, testInfo) => {
    const tree = deltaTable(testInfo);
    delete tree["orders/_delta_log/00000000000000000000.json"];
    await give(app, tree, testInfo);
    expect(await app.settled()).toBe("failed");
    await expect(page.getByRole("alert")).toContainText("Delta table");
  });
}

const POUNDS = {
  name: "uk.csv",
  content: Buffer.from(sales("1,a,2024-01-30,£10.00", "2,a,2024-01-31,£20.50"), "latin1"),
};

test("the browser's country helps to guess an encoding", async ({ app, page }) => {
  await app.load(POUNDS);
  await expect(figure(page, "Sales, Jan 2024")).toHaveText("30.50");
});

test.describe("in Poland, where the byte for £ is Ł", () => {
  test.use({ locale: "pl-PL" });

  const answers = {
    button: (page) => page.getByRole("button", { name: /^Western European/ }).click(),
    menu: (page) => choose(page, "Another encoding", "Turkish (windows-1254)"),
  };
  for (const [control, answer] of Object.entries(answers)) {
    test(`the encoding is asked for, and the ${control} answers`, async ({ app, page }) => {
      await app.pick(POUNDS);
      expect(await app.settled()).toBe("asking");
      await expect(page.getByText("Which encoding was this file saved in?")).toBeVisible();
      await expectAccessible(page);
      await answer(page);
      await app.waitFor("ready");
      await expect(figure(page, "Sales, Jan 2024")).toHaveText("30,50");
    });
  }
});

test("a file's card has its encoding, unless it is UTF-8", async ({ app, page }) => {
  const content = Buffer.from(sales("1,Café crème,2024-01-30,10"), "latin1");
  await app.load(
    { name: "old.csv", content },
    { name: "new.csv", content: sales("2,Thé,2024-01-31,20") },
  );
  await openTab(page, "Data");
  const menu = (file) => page.getByRole("region", { name: file }).getByLabel("Encoding");
  await expect(menu("old.csv")).toBeVisible();
  await expect(menu("new.csv")).toHaveCount(0);

  await choose(page, "Encoding", "Cyrillic (windows-1251)");
  await expect(page.getByRole("region", { name: "old.csv" })).toContainText("Cafй crиme");
  await choose(page, "Encoding", "Western European (windows-1252)");
  await expect(page.getByRole("region", { name: "old.csv" })).toContainText("Café crème");
  expect(await lines(app, "product_code")).toEqual(["Café crème", "Thé"]);
});

test.describe("in Shanghai", () => {
  test.use({ timezoneId: "Asia/Shanghai" });

  test("UTC times that are all another zone's midnight ask for the zone", async ({ app, page }) => {
    const days = ["02-29", "03-01", "03-02", "03-03"];
    const rows = days.map((day, at) => `${at + 1},a,2024-${day}T16:00:00Z,10`);
    await app.pick({ name: "orders.csv", content: sales(...rows) });
    expect(await app.settled()).toBe("asking");
    await expect(page.getByText("Which time zone do you report in?")).toBeVisible();
    await expectAccessible(page);
    await press(page, "Use Asia/Shanghai");
    await app.waitFor("ready");
    expect((await lines(app, "order_date"))[0]).toMatch(/^2024-03-01/);
  });

  test("other UTC times are booked on UTC's days until a zone is chosen", async ({ app, page }) => {
    const content = sales("1,a,2024-02-29T20:15:00Z,10", "2,a,2024-03-05T09:30:00Z,20");
    await app.load({ name: "orders.csv", content });
    expect(await lines(app, "order_date")).toEqual(["2024-02-29 20:15:00", "2024-03-05 09:30:00"]);
    await openTab(page, "Data");
    await expect(page.getByText("until you choose your own zone")).toBeVisible();
    await expectAccessible(page);

    await choose(page, "Book on the days of", "Asia/Tokyo");
    await expect(page.getByText("until you choose your own zone")).toBeHidden();
    expect(await lines(app, "order_date")).toEqual(["2024-03-01 05:15:00", "2024-03-05 18:30:00"]);
  });
});

test("plain dates have no time zone to choose", async ({ app, page }) => {
  await app.load({ name: "orders.csv", content: sales("1,a,2024-01-30,10") });
  await openTab(page, "Data");
  await expect(page.getByRole("region", { name: "orders.csv" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Time zone" })).toHaveCount(0);
});

test("the quality report lists a hidden sheet and an unused column", async ({ app, page }) => {
  const content = workbook([
    { name: "Orders", csv: `${HEADING},weight\n1,a,2024-01-30,10,0\n2,a,2024-01-31,20,0` },
    { name: "Scratch", csv: "Ask about the rebate", isHidden: true },
  ]);
  await app.load({ name: "book.xlsx", content });
  await openTab(page, "Data");
  const list = page.locator(".left-out");
  await expect(list.locator(".fault-count")).toHaveText("2");
  await list.getByText("Left out").click();
  await expect(list.getByText("book.xlsx: the hidden sheet Scratch isn't read.")).toBeVisible();
  await expect(list.getByText("no figure uses the column weight.")).toBeVisible();
  await expectAccessible(page);
});
