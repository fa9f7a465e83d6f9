// The forecast on the Open orders tab.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test, TOOL } from "./support/index.js";
import { card, figure, gridRows, openTab, press, tableOf, tile, total } from "./support/screen.js";
import { shared } from "./support/sharing.js";

const HEADER =
  "order_number,product_code,customer_number,amount,request_delivery_date,order_date,ship_date,delivery_date\n";
const OPEN = `O1,P1,C1,100,2020-01-29,2020-01-24,2020-01-27,
O2,P1,<b>C2</b>,40,2020-02-03,2020-01-27,,
O2,P2,<b>C2</b>,70,2020-02-02,2020-01-27,,
O3,P1,C1,1000,2020-03-01,2020-01-29,,
`;

const date = (days) => new Date(Date.UTC(2019, 0, 1 + days)).toISOString().slice(0, 10);

/** An order a day through 2019, shipped after 3 days and delivered `transit` days after that. */
function book(transit = () => 5) {
  const rows = Array.from({ length: 365 }, (_, order) => {
    const dates = [5 + (order % 7), 0, 3, 3 + transit(order)].map((days) => date(order + days));
    return `A${order},P${order % 3},C1,10,${dates}\n`;
  });
  return { name: "orders.csv", content: HEADER + rows.join("") + OPEN };
}

test("Open orders leads with what is at risk, which opens its lines", async ({ app, page }) => {
  await app.load(book());
  await openTab(page, "Open orders");
  const figures = { Overdue: "1", "Likely late": "2", "On track": "1", "Value at risk": "210.00" };
  for (const [name, value] of Object.entries(figures))
    await expect(figure(page, name)).toHaveText(value);
  await expect(tile(page, "Expected to ship")).toContainText(/1(09|10)Of open lines, by 31 Jan/);
  await expect(page.locator(".forecast .footnote")).toContainText("off by 0.0 days on average");
  expect((await tableOf(page, "arrivals")).slice(0, 2)).toMatchObject([
    { Order: "O1", Expected: "1 Feb 2020", "Chance late": "Overdue" },
    { Order: "O2", Expected: "4 Feb 2020", "Chance late": ">99%", Outstanding: "70.00" },
  ]);

  await press(card(page, "arrivals"), "Customers");
  await expect
    .poll(() => tableOf(page, "arrivals"))
    .toMatchObject([
      { Customer: "<b>C2</b>", "Value at risk": "110.00" },
      { Customer: "C1", "Value at risk": "100.00", Outstanding: "1,100.00" },
    ]);

  await press(page, "Show the 3 lines at risk");
  await expect(total(page)).toContainText("3 lines");
  await expect
    .poll(async () => (await gridRows(page)).map((row) => row["Expected date"]))
    .toEqual(["2020-02-01", "2020-02-04", "2020-02-04"]);
});

test("a thin history gets no forecast, and says so", async ({ app, page }) => {
  await app.load({ name: "orders.csv", content: HEADER + OPEN });
  await openTab(page, "Open orders");
  await expect(tile(page, "Likely late")).toContainText("Too little history");
  expect(Object.keys((await tableOf(page, "arrivals"))[0])).not.toContain("Expected");
});

test("the page's forecast is the tool's, also for a past date", async ({ app }, testInfo) => {
  const [input, out] = [testInfo.outputPath("orders.csv"), testInfo.outputPath("out")];
  writeFileSync(input, book((order) => 1 + ((order * order) % 17) + (order % 3) * 3).content);
  const flags = ["--out", out, "--tables", "forecast", "--as-of", "2019-11-20"];
  execFileSync(TOOL, ["build", input, ...flags], { stdio: "pipe" });
  await app.load(input);
  await app.changeView("as_of=2019-11-20");
  const page = String(await app.exported("forecast"));
  expect(page).toMatch(/^A3\d\d,P\d,2019-11-2\d,2019-1/m);
  expect(page).toBe(readFileSync(join(out, "forecast.csv"), "utf8"));
});

test("the pack lists the orders most at risk", async ({ app, page }) => {
  await app.load(book());
  const pack = String(await shared(page, "The month's pack", "Download pack"));
  expect(pack).toMatch(/Orders at risk.*>O2<.*&lt;b&gt;C2.*>O1</s);
  expect(pack).not.toContain(">O3<");
});
