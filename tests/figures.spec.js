import { readFileSync } from "node:fs";
import { join } from "node:path";

import { CASES, caseFiles, csvRows, expect, test } from "./support/index.js";
import { card, choose, figure, openTab, press, tableOf, tile } from "./support/screen.js";

const expected = (name, file) => csvRows(readFileSync(join(CASES, name, file)));
const number = (text) => Number(text.replaceAll(",", "").replace("−", "-"));
const monthName = (month) =>
  new Date(month).toLocaleString("en-US", { month: "short", year: "numeric", timeZone: "UTC" });

for (const name of ["rules/five-milestones", "files/pyarrow-feather"]) {
  test(`the charts show the figures of ${name}`, async ({ app, page }) => {
    await app.drop(...caseFiles(name));
    expect(await app.settled()).toBe("ready");
    await expect(card(page, "balance").locator("path.line").first()).toBeAttached();

    await openTab(page, "Lags");
    const whole = expected(name, "lags.csv").filter(
      (r) => r.from === "order" && r.to === "receive",
    );
    const all = whole.find((row) => row.product_code === "(all)");
    await expect(tile(page, "Median")).toContainText(`Finished only: ${all.p50_days} days`);
    await expect(tile(page, "9 in 10 within")).toContainText(`Finished only: ${all.p90_days} days`);
    const boxes = await tableOf(page, "lag-box-plots");
    for (const { product_code, lines, p50_days, max_days } of whole.filter((row) => row !== all)) {
      const row = boxes.find((row) => row.Product === product_code);
      expect(row).toMatchObject({
        Finished: lines,
        "Median, finished only": p50_days || "–",
        Longest: max_days || "–",
      });
    }

    await openTab(page, "Balances");
    const shown = await tableOf(page, "balance");
    const months = Object.keys(shown[0]).slice(1, -1);
    expect(months.length).toBeGreaterThan(1);
    for (const month of months) {
      const due = expected(name, "balances.csv").filter((r) =>
        month.startsWith(monthName(r.month)),
      );
      const drawn = shown.filter((row) => row.Product !== "Total" && row[month] !== "–");
      expect(Object.fromEntries(drawn.map((row) => [row.Product, number(row[month])]))).toEqual(
        Object.fromEntries(due.map((r) => [r.product_code, Number(r.month_end_amount_balance)])),
      );
    }
  });
}

test("the sample data fills every chart, and its load is measured", async ({ app, page }) => {
  await page.getByRole("button", { name: "Try sample data" }).click();
  await app.waitFor("ready");
  for (const tab of ["Overview", "Lags", "Balances", "Open orders"]) {
    await openTab(page, tab);
    await expect(page.locator(".canvas path").first()).toBeAttached();
    await expect(page.locator(".absent")).toHaveCount(0);
  }
  const measures = await page.evaluate(() =>
    performance.getEntriesByType("measure").map((m) => m.name),
  );
  expect(measures).toEqual([
    "milepost:load",
    ...Array(3).fill("milepost:query"),
    "milepost:forecast",
  ]);
});

test("currencies are asked about and never added", async ({ app, page }) => {
  const content = `order_number,product_code,order_date,order_amount,currency
1,a,2024-01-31,10,EUR
2,a,2024-01-31,5,EUR
3,a,2024-01-31,700,USD
`;
  await app.pick({ name: "sales.csv", content });
  expect(await app.settled()).toBe("asking");
  await press(page, "EUR · 2 lines");
  await app.waitFor("ready");
  await expect(figure(page, "Sales, Jan 2024")).toHaveText("15.00");
  await choose(page, "Currency", "USD");
  expect((await app.download("balances")).suggestedFilename()).toBe("balances-USD.csv");
  await expect(page.locator(".export-scope")).toHaveText(/^Filtered as on screen\..* USD\.$/);
  await page.keyboard.press("Escape");
  await expect(figure(page, "Sales, Jan 2024")).toHaveText("700.00");
});

test("a view without its data names the column that would fill it", async ({ app, page }) => {
  await app.load({ name: "a.csv", content: "order_number,order_date\n1,2024-01-31\n" });
  await expect(tile(page, "Average order")).toContainText("amount");
  await expect(tile(page, "On time in full")).toContainText("requested date");
  for (const tab of ["Lags", "Open orders"]) {
    await openTab(page, tab);
    await expect(page.getByRole("tabpanel")).toContainText("second date column");
  }
});

test("undated lines and the amount's rule stand beside the sales", async ({ app, page }) => {
  const content = `order_number,product_code,order_date,ship_date,unit_price,quantity
1,a,2024-01-20,2024-01-31,10,2
2,a,,2024-01-31,7.5,2
`;
  await app.load({ name: "a.csv", content });
  for (const tab of ["Overview", "Balances"]) {
    await openTab(page, tab);
    await expect(page.locator(".footnote")).toContainText("unit price × quantity");
    await expect(page.locator(".footnote")).toContainText("in no month: 1 line · 15.00");
  }
});

test("a long headline figure fits its tile, and a slight fall reads as one", async ({
  app,
  page,
}) => {
  const content = `order_number,product_code,order_date,amount
1,a,2023-01-01,2298885221.69
2,a,2024-12-31,2298785221.69
`;
  await app.load({ name: "a.csv", content });
  await choose(page, "Period", "Year to date");
  const sales = tile(page, "Sales, Jan – Dec 2024");
  await expect(sales.locator(".change.bad")).toContainText("−0.0%");
  await expect(tile(page, "Orders, Jan – Dec 2024").locator(".change")).toHaveClass("change");
  for (const width of [1360, 1000, 400]) {
    await page.setViewportSize({ width, height: 900 });
    const room = await sales.locator(".tile-figure").boundingBox();
    const digits = await sales.locator(".tile-figure .drill").boundingBox();
    expect(digits.width).toBeLessThanOrEqual(room.width);
  }
});
