// The period that drives the Overview, fiscal years of weeks, and the scorecard.
import { csvRows, expect, test } from "./support/index.js";
import { card, chips, choose, figure, openTab, press, tile, total } from "./support/screen.js";

const DAY = 86_400_000;
const date = (time) => new Date(time).toISOString().slice(0, 10);

/** North orders 10 a day and ships in 2 days. South orders 5 and ships in 6, which is 2 days late. */
function orders() {
  const [first, last] = [Date.UTC(2024, 0, 1), Date.UTC(2025, 3, 10)];
  const rows = ["order,product,region,order_date,ship_date,request_delivery_date,amount"];
  for (let day = first; day <= last; day += DAY) {
    for (const { region, amount, lag } of [
      { region: "North", amount: 10, lag: 2 },
      { region: "South", amount: 5, lag: 6 },
    ]) {
      const shipped = day + lag * DAY <= last ? date(day + lag * DAY) : "";
      rows.push(
        [rows.length, "Cup", region, date(day), shipped, date(day + 4 * DAY), amount].join(),
      );
    }
  }
  return { name: "orders.csv", content: rows.join("\n") };
}

/** Each row's figures, without their changes. */
const rows = (page) =>
  card(page, "scorecard")
    .locator("tbody tr")
    .evaluateAll((all) =>
      all.map((row) => [...row.cells].map((cell) => cell.firstChild.textContent).join("|")),
    );

test("the Overview starts at the month just closed, and one control moves it", async ({
  app,
  page,
}) => {
  await app.load(orders());
  await expect(figure(page, "Sales, Mar 2025")).toHaveText("465.00");
  await expect(tile(page, "Sales, Mar 2025")).toContainText("+10.7% vs Feb 2025: 420.00");
  await expect(tile(page, "On time in full")).toContainText("Due in Mar 2025");
  await expect(tile(page, "Open lines")).toContainText("Open on 31 Mar 2025");
  await expect(page.getByRole("img", { name: "By month, Apr 2024 – Mar 2025" })).toHaveCount(6);

  await press(page, "Earlier period");
  await choose(page, "Compare with", "A year earlier");
  await expect(tile(page, "Sales, Feb 2025")).toContainText("−3.4% vs last year 435.00");
  await choose(page, "Period", "Quarter");
  await expect(figure(page, "Sales, Q1 2025")).toHaveText("1,350.00");
  await press(tile(page, "Open lines"), "8");
  await expect(total(page)).toHaveText("8 lines · 50.00");
});

test("a date filter takes the period's place, and an earlier link shows the year to date", async ({
  app,
  page,
}) => {
  await app.load(orders());
  await app.changeView("dates.from=2024-06-01&dates.to=2024-06-30");
  await expect(figure(page, "Sales, Jun 2024")).toHaveText("450.00");
  await choose(page, "Period", "Year");
  await expect(chips(page)).toHaveCount(0);
  await expect(figure(page, "Sales, 2024")).toHaveText("5,490.00");

  await app.changeView("link=2&settings=%7B%7D");
  await expect(figure(page, "Sales, Jan – Apr 2025")).toHaveText("1,500.00");
});

test("months of weeks change the period and the balances", async ({ app, page }) => {
  await app.load(orders());
  await press(page, "Fiscal year");
  await choose(page, "Months", "4-4-5 weeks");
  await expect(figure(page, "Sales, Mar 2025")).toHaveText("525.00");
  await expect(chips(page)).toHaveText("4-4-5 weeks, to the year's last Saturday");
  await openTab(page, "Balances");
  await expect(figure(page, "Closing balance, Apr 2025")).toHaveText("1,545.00");
});

test("the scorecard sorts, allows a grace, rolls forward, opens its lines and exports", async ({
  app,
  page,
}) => {
  await app.load(orders());
  await openTab(page, "Scorecard");
  await choose(page, "Group by", "Region");
  await card(page, "scorecard").getByRole("columnheader", { name: "9 in 10 within" }).click();
  await expect
    .poll(() => rows(page))
    .toEqual([
      "South|31|155.00|6|6|0.0%|2.0|30.00",
      "North|31|310.00|2|2|100.0%|–|20.00",
      "Total|62|465.00|2|6|50.0%|2.0|50.00",
    ]);
  await choose(page, "Grace", "2 days");
  expect((await rows(page))[0]).toBe("South|31|155.00|6|6|100.0%|–|30.00");

  await press(page, "Finance");
  expect((await rows(page))[1]).toBe("South|30.00|155.00|0.00|155.00|30.00|1.00|155.00|0.00");
  const exported = csvRows(await app.exported("scorecard"));
  expect(exported.map((row) => `${row.group} ${row.shipped} ${row.lines_on_time}`)).toEqual([
    "(all) 465 62",
    "North 310 31",
    "South 155 31",
  ]);
  await page.keyboard.press("Escape");
  await card(page, "scorecard").locator("tbody tr").nth(1).locator("td").nth(5).click();
  await expect(total(page)).toHaveText("6 lines · 30.00");
});
