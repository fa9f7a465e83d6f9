// Figures that would mislead someone who is closing a month, as the page shows them.
import { join } from "node:path";

import { CASES, expect, test } from "./support/index.js";
import {
  card,
  chips,
  choose,
  figure,
  gridRows,
  openTab,
  press,
  tableOf,
  tile,
  total,
} from "./support/screen.js";

const input = (name) => join(CASES, "../inputs", name);
const only = (product) =>
  `filters=${encodeURIComponent(JSON.stringify([{ dimension: "product", values: [product] }]))}`;

test("a filtered product closes where its row does, and its lines add up", async ({
  app,
  page,
}) => {
  await app.load(input("late-cancel.csv"));
  await app.changeView(`${only("Bolt")}&tab=balances`);
  await expect(figure(page, "Closing balance, Mar 2025")).toHaveText("100.00");
  await press(tile(page, "Closing balance, Mar 2025"), "100.00");
  await expect(total(page)).toHaveText("2 lines · 100.00");
  expect((await gridRows(page)).map((row) => row["Counted amount"])).toEqual(["100.00", "0.00"]);
});

test("lags that are only bounds say so, with their lines", async ({ app, page }) => {
  await app.load(input("jam.csv"));
  await choose(page, "Period", "All time");
  await expect(figure(page, "Order → Receive, median")).toHaveText("at least 31 days");
  await openTab(page, "Lags");
  await expect(tile(page, "Median")).toContainText("Finished only: 4 days");
  expect((await tableOf(page, "steps")).map((row) => row.Median)).toEqual(["3", "≥ 28", "≥ 31"]);

  await app.changeView("as_of=2025-01-01&tab=lags");
  await expect(figure(page, "Median")).toHaveText("too early");
});

test("a product with nothing shipped has the longest bar", async ({ app, page }) => {
  await app.load(input("waiting-only.csv"));
  const chart = card(page, "lag-by-step").locator(".canvas");
  await expect(chart).toContainText("2.0 (2)");
  await expect(chart).toContainText("≥ 80.0 (1)");
});

test("each figure names its period, and a part is never named as the whole", async ({
  app,
  page,
}) => {
  await app.load(input("hand.csv"));
  await app.changeView("as_of=2025-05-31");
  await expect(tile(page, "On time in full")).toContainText("All order dates");
  await choose(page, "Period", "Month");
  await expect(tile(page, "On time in full")).toContainText("Due in May 2025");
  await expect(figure(page, "On time in full")).toHaveText("0.0%");

  await app.changeView("dates.from=2025-03-01&dates.to=2025-04-30");
  await expect(figure(page, "Sales, Mar – Apr 2025")).toHaveText("2,100.00");
  await app.changeView(
    "dates.from=2024-02-01&dates.to=2024-07-31&balance.period=quarter&tab=balances",
  );
  const [row] = await tableOf(page, "balance-table");
  expect(Object.keys(row).slice(1, -1)).toEqual(["Feb – Mar 2024", "Q2 2024", "Jul 2024"]);
});

test("another booking date is marked wherever it applies", async ({ app, page }) => {
  await app.load(input("hand.csv"));
  await openTab(page, "Balances");
  await choose(page, "Booked at", "Ship");
  await openTab(page, "Overview");
  await expect(chips(page)).toHaveText(["Sales booked at: Ship"]);
  expect((await app.download("balances")).suggestedFilename()).toBe("balances-booked-at-ship.csv");
  await expect(page.locator(".export-scope")).toContainText("Sales booked at: Ship");
  await page.keyboard.press("Escape");
  await press(page, "Remove Sales booked at: Ship");
  await expect(chips(page)).toHaveCount(0);
  await expect(page.locator(".filter-bar button").first()).toBeFocused();
});

test("years aren't compared where much is undated", async ({ app, page }) => {
  const content = `order,order_date,ship_date,amount
1,2015-01-05,2015-01-09,50
2,2016-01-05,2016-01-09,40
3,,2016-01-09,200
`;
  await app.load({ name: "orders.csv", content });
  await choose(page, "Period", "Year to date");
  await expect(tile(page, "Sales, Jan 2016")).toContainText(
    "Too much is undated to compare periods",
  );
  await expect(tile(page, "Sales, Jan 2016").locator(".change")).toHaveCount(0);
});

test("the user chooses the milestone that has to be on time", async ({ app, page }) => {
  const content = `order,order_date,ship_date,delivery_date,payment_date,requested_date
1,2016-07-01,2016-07-02,2016-07-04,2016-08-20,2016-07-05
2,2016-07-01,2016-07-03,2016-07-09,2016-08-21,2016-07-05
`;
  await app.load({ name: "orders.csv", content });
  await expect(figure(page, "On time in full")).toHaveText("50.0%");
  await openTab(page, "Data");
  await expect(page.getByLabel("Delivered at").locator(":checked")).toHaveText(
    "Automatic (Receive)",
  );
  await choose(page, "Delivered at", "Ship");
  await press(page.locator("#process"), "Apply");
  await openTab(page, "Overview");
  await expect(figure(page, "On time in full")).toHaveText("100.0%");
});

test("a missed target opens its lines, and outlasts the calendar", async ({ app, page }) => {
  await app.load(input("waiting-only.csv"));
  await openTab(page, "Lags");
  await press(page, "Targets");
  await page.getByLabel("Order → Ship").and(page.getByRole("spinbutton")).fill("2");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await press(tile(page, "Met the target"), "2 missed");
  await expect(total(page)).toHaveText("2 lines · 1,000.00");

  await openTab(page, "Lags");
  await press(page, "Calendar");
  await page.getByRole("textbox", { name: "Holidays" }).fill("13/01/2025");
  await page.mouse.click(2, 2);
  await press(page, "Calendar");
  await expect(page.getByRole("textbox", { name: "Holidays" })).toHaveValue("13/01/2025");
  await press(page, "Count working days");
  await expect(page.getByRole("button", { name: "Calendar" })).toBeFocused();
  await expect(tile(page, "Median")).toContainText("Finished only: 0 working days");
  await expect(tile(page, "Met the target")).toContainText(
    "Its target of 2 days applies under Days.",
  );
});

test("a typed date is one step back, and the focus is never lost", async ({ app, page }) => {
  await app.load(input("hand.csv"));
  const entries = () => page.evaluate(() => history.length);
  const [before, asOf] = [await entries(), page.locator(".as-of input[type=date]")];
  await asOf.focus();
  await page.keyboard.type("03152024");
  await expect(asOf).toHaveValue("2024-03-15");
  await expect(page).toHaveURL(/as_of=2024-03-15/);
  expect(await entries()).toBe(before + 1);
  await press(page, "Latest");
  await expect(asOf).toBeFocused();

  await app.changeView("dates.from=2025-03-01&dates.to=2025-02-01");
  await expect(page.locator(".chips")).toContainText("From is after To");
});

test("a filter chosen under + takes the focus", async ({ app, page }) => {
  const content =
    "order,customer,product,region,channel,order_date\n1,c,a,North,web,2024-01-10\n2,d,b,South,shop,2024-01-11\n";
  await app.load({ name: "orders.csv", content });
  await press(page, "More filters");
  await page.locator(".panel .menu button").first().click();
  await expect(page.locator(".panel").getByRole("searchbox")).toBeFocused();
});

test("a selection of the others goes when the grouping changes", async ({ app, page }) => {
  await app.load(input("hand.csv"));
  await app.changeView(`lines.selection.except=${encodeURIComponent('["Bolt"]')}&tab=balances`);
  await choose(page, "Group by", "Customer");
  await expect(page).not.toHaveURL(/except/);
});

test("a scrolled table never shows the end of a number alone", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await app.load(input("hand.csv"));
  await openTab(page, "Balances");
  const scroller = card(page, "balance-table").locator(".figures-table");
  // How far the first column's cover reaches past the last figure that it hides in part.
  const overshoot = () =>
    scroller.evaluate((element) => {
      const [first, ...others] = [...element.querySelectorAll("th")].map((th) =>
        th.getBoundingClientRect(),
      );
      const cut = others.find((box) => box.left + 10 < first.right && box.right > first.right);
      const covered = first.right + parseFloat(element.style.getPropertyValue("--cut"));
      return Math.abs(Math.round(covered - (cut?.right ?? first.right)));
    });
  await expect.poll(overshoot).toBe(0);
  for (const step of [25, 25, 25]) {
    await scroller.evaluate((element, step) => element.scrollBy(-step, 0), step);
    await expect.poll(overshoot).toBe(0);
  }
});
