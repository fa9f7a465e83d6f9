import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { eventsCsv } from "./support/extract.js";
import { caseFiles, CASES, comparable, csvRows, expect, test } from "./support/index.js";

const [CSV] = caseFiles("rules/five-milestones");
const [FEATHER] = caseFiles("files/pyarrow-feather");
const [WORKBOOK] = caseFiles("files/workbook");

async function everything(app) {
  const exports = {};
  for (const table of ["snapshot", "balances", "lags", "problems"])
    exports[table] = `${await app.exported(table)}`;
  return exports;
}

function workersIn(server) {
  return [...new Set(server.served.flatMap((file) => /(\w+)-worker/.exec(file)?.[1] ?? []))];
}

test("a reader is fetched only when a file needs it", async ({ app, server }) => {
  await app.load(CSV);
  await app.exported("snapshot");
  expect(workersIn(server)).toEqual(["core"]);
  await app.load(FEATHER);
  expect(workersIn(server)).toEqual(["core", "arrow"]);
  await app.load(WORKBOOK);
  expect(workersIn(server)).toEqual(["core", "arrow", "workbook"]);
});

test.describe("with data already loaded", () => {
  let before;
  test.beforeEach(async ({ app }) => {
    await app.load(CSV);
    before = await everything(app);
  });

  async function expectIntactAndWorking(app) {
    expect(await app.settled()).toBe("ready");
    expect(await everything(app)).toEqual(before);
    await app.load({ name: "more.csv", content: eventsCsv(3, 5000) });
    expect(csvRows(await app.exported("snapshot"))).toHaveLength(
      csvRows(before.snapshot).length + 3,
    );
  }

  test("cancelling a load half-way changes nothing", async ({ app, page }, testInfo) => {
    const large = testInfo.outputPath("large.csv");
    writeFileSync(large, eventsCsv(300_000));
    // Clicked from within the page, which can't be too late as a driver's click might.
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        const bar = document.querySelector("progress");
        if (!(bar?.position > 0.05)) return;
        observer.disconnect();
        [...document.querySelectorAll("button")].find((b) => b.textContent === "Cancel").click();
      }).observe(document.body, { subtree: true, attributes: true });
    });
    await app.pick(large);
    await expectIntactAndWorking(app);
  });

  test("a reader that crashes costs only its file", async ({ app, guard, page, server }) => {
    guard.expectErrors(/unreachable/);
    // A panic leaves WebAssembly as this error. The reader dies on being given its first task.
    const crash = `addEventListener("message", (event) => {
      event.stopImmediatePropagation();
      throw new WebAssembly.RuntimeError("unreachable");
    });`;
    server.preludes.set("arrow-worker_loader.js", crash);
    await app.pick(FEATHER);
    await expect(page.getByRole("alert")).toContainText(/orders\.feather.*the reader stopped/);
    await expectIntactAndWorking(app);
  });

  test("a cut-off file is refused by name", async ({ app, page }) => {
    await app.pick({ name: "cut.feather", content: readFileSync(FEATHER).subarray(0, 2000) });
    await expect(page.getByRole("alert")).toContainText(/cut\.feather.*damaged or incomplete/);
    await expectIntactAndWorking(app);
  });
});

for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test.describe(`in ${timezoneId}`, () => {
    test.use({ timezoneId });

    test("New Year's Day stays in the new year", async ({ app, page }) => {
      const rows = [
        "1,a,2016-12-31 23:59:59,N,1",
        "2,a,2017-01-01,N,20",
        "3,a,2017-01-01T00:30:00+08:00,N,300",
      ];
      const content = [
        "order_number,product_code,status_date,order_status,order_amount",
        ...rows,
      ].join("\n");
      await app.load({ name: "orders.csv", content });
      const balances = csvRows(await app.exported("balances"));
      expect(balances.map((row) => [row.month, Number(row.month_end_amount_balance)])).toEqual([
        ["2016-12", 1],
        ["2017-01", 320],
      ]);
      await expect(page.getByLabel("As of", { exact: true })).toHaveValue("2017-01-01");
    });

    for (const name of ["offsets", "pyarrow-feather", "workbook"]) {
      test(`files/${name} keeps its dates`, async ({ app }) => {
        await app.load(...caseFiles(`files/${name}`));
        const wanted = csvRows(readFileSync(join(CASES, "files", name, "snapshot.csv")));
        const [actual, expected] = comparable(csvRows(await app.exported("snapshot")), wanted);
        expect(actual).toEqual(expected);
      });
    }
  });
}
