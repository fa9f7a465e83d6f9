import * as b from "./support/business.js";
import { expect, test } from "./support/index.js";
import {
  card,
  chips,
  choose,
  clickAt,
  drawn,
  figure,
  labelAt,
  openTab,
  press,
  tableOf,
  tile,
  total,
} from "./support/screen.js";

test.beforeEach(({ app }) => app.load(b.extract()));

const days = (...which) => `${b.percentile(...which)} days`;

test("which step is slow, for which products, since when?", async ({ page }) => {
  await openTab(page, "Lags");
  const cells = await tableOf(page, "lag-heat-map");
  const slowest = cells.reduce((a, c) =>
    Number(c["9 in 10 within"]) > Number(a["9 in 10 within"]) ? c : a,
  );
  const month = slowest["Order month"];
  expect(slowest.Step).toBe("Packing → Ship");
  expect(`${slowest["9 in 10 within"]} days`).toBe(
    days(b.placedIn(month, month), "packed", "shipped", 0.9),
  );

  const { x } = await labelAt(page, "lag-heat-map", "Sep", 1);
  const { y } = await labelAt(page, "lag-heat-map", "Packing → Ship");
  await press(await clickAt(page, { x, y }), "Chart Packing → Ship");
  await choose(page, "Sort by", "9 in 10 within");
  const [worst] = await tableOf(page, "lag-box-plots");
  expect(worst.Product).toBe("Pump");
  await press(await clickAt(page, await labelAt(page, "lag-box-plots", "Pump")), "Filter to Pump");
  await expect(chips(page)).toHaveText(["Product: Pump"]);
  await expect(figure(page, "9 in 10 within")).toHaveText(
    days(b.of("Pump"), "packed", "shipped", 0.9),
  );

  const trend = await tableOf(page, "lag-trend");
  for (const row of trend) {
    const lines = b.placedIn(row["Order month"], row["Order month"], b.of("Pump"));
    const p50 = b.percentile(lines, "packed", "shipped", 0.5);
    expect(row.Median).toMatch(p50 === undefined ? /^≥ \d+$/ : new RegExp(`^${p50}$`));
  }
  expect(trend.find((row) => Number(row.Median) > 10)["Order month"]).toBe("2024-07");
});

test("how does this year compare with last?", async ({ page }) => {
  await choose(page, "Period", "Year to date");
  const now = b.placedIn("2024-01", "2024-12");
  const sameDays = b.placedIn("2023-01", "2023-12", b.linesAsOf(b.day("2023-12-20")));
  await expect(figure(page, "Sales, Jan – Dec 2024")).toHaveText(b.money(now));
  await expect(tile(page, "Sales, Jan – Dec 2024")).toContainText(`last year ${b.money(sameDays)}`);

  await openTab(page, "Balances");
  await page.getByLabel("Overlay last year").check();
  await press(page, "Quarter");
  await press(page, "Stacked");
  await expect(card(page, "balance").getByText("Total a year earlier")).toBeVisible();
  const { x, y } = await labelAt(page, "balance", "Q3", 1);
  const menu = await clickAt(page, { x, y: y - 16 });
  await expect(menu).toContainText("Q3 2024");
  const product = await menu.locator(".tooltip-title").innerText();
  await expect(menu).toContainText(
    `Balance${b.money(b.placedIn("2024-01", "2024-09", b.of(product)))}`,
  );
  await expect(menu).toContainText(
    `A year earlier${b.money(b.placedIn("2023-01", "2023-09", b.of(product)))}`,
  );

  await page.keyboard.press("Escape");
  await press(page, "Year");
  const totals = (await tableOf(page, "balance-table")).at(-1);
  expect(totals).toEqual({
    Product: "Total",
    2023: b.money(b.placedIn("2023-01", "2023-12")),
    "2024*": b.money(now),
    "Closing balance": b.money(now),
  });
});

test("what did all this look like on 30 June?", async ({ page }) => {
  const asOf = b.day("2024-06-30");
  const then = b.linesAsOf(asOf);
  await choose(page, "Period", "Year to date");
  await page.getByLabel("As of", { exact: true }).fill("2024-06-30");
  await expect(figure(page, "Sales, Jan – Jun 2024")).toHaveText(
    b.money(b.placedIn("2024-01", "2024-06")),
  );
  await choose(page, "Period", "All time");
  await expect(figure(page, "Order → Receive, median")).toHaveText(
    days(then, "placed", "delivered", 0.5, { asOf }),
  );
  await expect(figure(page, "Open lines")).toHaveText(b.count(then.filter(b.isOpen).length));
  await openTab(page, "Lags");
  await expect(figure(page, "19 in 20 within")).toHaveText(
    days(then, "placed", "delivered", 0.95, { asOf }),
  );

  await page.getByRole("slider").press("ArrowRight");
  await expect(page.getByLabel("As of", { exact: true })).toHaveValue("2024-07-01");
  await press(page, "Latest");
  await expect(figure(page, "19 in 20 within")).toHaveText(
    days(b.LINES, "placed", "delivered", 0.95),
  );
});

test("a brush filters lags, and only narrows the months of a balance", async ({ page }) => {
  await openTab(page, "Lags");
  const [from, to] = [
    await labelAt(page, "lag-heat-map", "Aug", 1),
    await labelAt(page, "lag-heat-map", "Oct", 1),
  ];
  await page.mouse.move(from.x, from.y - 30);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y - 30, { steps: 4 });
  await page.mouse.up();
  await expect(chips(page)).toHaveText(["Order date: Aug – Oct 2024"]);
  const lines = b.placedIn("2024-08", "2024-10");
  await expect(figure(page, "9 in 10 within")).toHaveText(days(lines, "placed", "delivered", 0.9));

  await openTab(page, "Balances");
  await expect(figure(page, "Closing balance, Oct 2024")).toHaveText(
    b.money(b.placedIn("2024-01", "2024-10")),
  );
  await expect(figure(page, "Sales, Aug – Oct 2024")).toHaveText(b.money(lines));
  await figure(page, "Closing balance, Oct 2024").getByRole("button").click();
  await expect(total(page)).toContainText(b.money(b.placedIn("2024-01", "2024-10")));
});

test("any attribute filters and groups, and years can start in any month", async ({ page }) => {
  await openTab(page, "Balances");
  await press(page, "Region");
  await page.getByRole("searchbox", { name: "Search", exact: true }).fill("sou");
  await expect(page.locator(".members label")).toHaveCount(1);
  await page.getByRole("checkbox", { name: "South" }).check();
  await page.keyboard.press("Escape");
  await choose(page, "Group by", "Region");
  await press(page, "Fiscal year");
  await choose(page, "Year starts", "April");
  const south = b.placedIn("2024-04", "2024-12").filter((line) => line.region === "South");
  const [row] = await tableOf(page, "balance-table");
  expect(row).toMatchObject({ Region: "South", "Closing balance": b.money(south) });
});

test("working days follow the calendar, and a target gives the share that met it", async ({
  page,
}) => {
  await openTab(page, "Lags");
  await press(page, "Calendar");
  await page.getByLabel("Sat").uncheck();
  await page.getByLabel("Holidays").fill("1 May");
  await press(page, "Count working days");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('"1 May"');
  await page.getByLabel("Holidays").fill("2024-08-01..2024-08-31");
  await press(page, "Count working days");

  const worked = (day) => new Date(b.iso(day)).getUTCDay() !== 0 && b.monthOf(day) !== "2024-08";
  const between = (from, to) =>
    Array.from({ length: to - from }, (_, n) => from + n + 1).filter(worked).length;
  const finished = b.LINES.filter((l) => !b.isOpen(l)).map((l) => between(l.placed, l.delivered));
  await expect(figure(page, "19 in 20 within")).toHaveText(
    `${b.percentile(b.LINES, "placed", "delivered", 0.95, { between })} working days`,
  );

  await press(page, "Targets");
  await page.getByRole("spinbutton", { name: "Order → Receive" }).fill("6");
  await page.keyboard.press("Enter");
  await drawn(page);
  const overdue = b.LINES.filter((line) => b.isOpen(line) && between(line.placed, b.LAST_DAY) > 6);
  const met = finished.filter((lag) => lag <= 6).length;
  await expect(figure(page, "Met the target")).toHaveText(
    b.percent(met, finished.length + overdue.length),
  );
});
