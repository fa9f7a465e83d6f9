// The Overview's findings, and Explain.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test, TOOL } from "./support/index.js";
import { card, chips, choose, openTab, press, tableOf, tile, total } from "./support/screen.js";

const DAY = 86_400_000;
const date = (time) => new Date(time).toISOString().slice(0, 10);
const SLOW = "<b>West</b>";

/** Each depot has 2 orders a day in 2024, which ship in 1 and 5 days. From September one takes 3 more. */
function orders() {
  const rows = ["order,product,depot,order_date,ship_date,quantity,amount"];
  for (let day = Date.UTC(2024, 0, 1); day < Date.UTC(2025, 0, 1); day += DAY) {
    const isLater = day >= Date.UTC(2024, 8, 1);
    for (const depot of ["East", "North", SLOW]) {
      for (const usual of [1, 5]) {
        const shipped = date(day + (usual + (isLater && depot === SLOW ? 3 : 0)) * DAY);
        rows.push([rows.length, "Cup", depot, date(day), shipped, 1, isLater ? 11 : 10].join());
      }
    }
  }
  return { name: "orders.csv", content: rows.join("\n") };
}

/** The open dialog's table, as a text for each row. */
const explained = (page) =>
  page
    .locator("dialog tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((it) => it.textContent).join("|")));

test("a finding opens its chart and its lines, and follows the as-of date", async ({
  app,
  page,
}) => {
  await app.load(orders());
  const findings = page.locator(".finding");
  await expect(findings).toHaveText([
    `Order → Ship got slowerSince September 2024, Depot “${SLOW}” takes 3.0 days longer from ` +
      "order to ship. That is 244 lines, and all of the 1.0 days added overall.",
  ]);
  await findings.click();
  expect((await tableOf(page, "cause"))[8]).toEqual({
    "Order month": "2024-09",
    Lines: "60",
    Mean: "6.00",
    "The rest: lines": "120",
    "The rest: mean": "3.00",
  });
  await press(card(page, "cause"), "Show 244 lines");
  await expect(total(page)).toHaveText("244 lines · 2,684.00");
  await expect(chips(page).first()).toContainText(SLOW);

  await app.changeView("as_of=2024-08-31");
  await expect(findings).toHaveText([/^Nothing got slowerAmong the lines ordered in Jan – Aug/]);
});

test("the page and the tool export the same causes", async ({ app }, testInfo) => {
  const [input, out] = [testInfo.outputPath("orders.csv"), testInfo.outputPath("out")];
  writeFileSync(input, orders().content);
  execFileSync(TOOL, ["build", input, "--out", out, "--tables", "causes"], { stdio: "pipe" });
  await app.load(input);
  const exported = String(await app.exported("causes"));
  expect(exported).toBe(readFileSync(join(out, "causes.csv"), "utf8"));
  expect(exported).toContain(`order,ship,depot=${SLOW},rate,2024-09,244,3,`);
});

test("Explain splits the changes on the Overview, the scorecard and the balances", async ({
  app,
  page,
}) => {
  const showsTotal = (row) => expect.poll(async () => (await explained(page)).at(-1)).toBe(row);
  await app.load(orders());
  await app.changeView("period.kind=month&period.month=2024-09");
  await press(tile(page, "Sales, Sep 2024"), "Explain");
  await showsTotal("Total|+120.00|+180.00|−60.00|±0.00|1,860.00|1,980.00");
  await page.keyboard.press("Escape");

  await press(tile(page, "Order → Ship, median"), "Explain");
  await showsTotal("Total|+1.00|+1.00|±0.00|3.00|4.00");
  expect((await explained(page)).slice(0, 2)).toEqual([
    "Depot|Contribution|Own change|Mix|Aug 2024|Sep 2024",
    `${SLOW}|+1.00|+1.00|±0.00|3.00|6.00`,
  ]);
  await page.getByRole("dialog").getByText(SLOW).click();
  await expect(total(page)).toHaveText("60 lines · 660.00");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goBack();
  await openTab(page, "Scorecard");
  await choose(page, "Group by", "Depot");
  await card(page, "scorecard").locator("tr", { hasText: SLOW }).getByText("+3").first().click();
  await expect(page.getByRole("dialog")).toHaveAccessibleName(
    `The change in Order → Ship for ${SLOW}`,
  );
  await choose(page, "Split by", "Product");
  await expect.poll(async () => (await explained(page))[1]).toBe("Cup|+3.00|+3.00|±0.00|3.00|6.00");
  await page.keyboard.press("Escape");
  await card(page, "scorecard").getByRole("grid").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "e"]) await page.keyboard.press(key);
  await showsTotal("Total|+40.00|+60.00|−20.00|±0.00|620.00|660.00");
  await page.keyboard.press("Escape");

  await openTab(page, "Balances");
  await press(tile(page, "Sales, Dec 2024"), "Explain");
  await showsTotal("Total|+66.00|±0.00|+66.00|±0.00|1,980.00|2,046.00");
});

test("the sample has a slowdown, a slow carrier that grew, and a standing cause", async ({
  app,
  page,
}) => {
  await page.getByRole("button", { name: "Try sample data" }).click();
  await app.waitFor("ready");
  await expect(page.locator(".finding")).toHaveText([
    /Since July 2026, Warehouse “North” takes/,
    /Since March 2026, Carrier “Economy”/,
    /always/,
  ]);
});

test("a search that gave way to another request is asked for again", async ({ app, page }) => {
  // Each of the first two searches is followed at once by a request that nobody waits for.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    /** @type {unknown} */
    let previous;
    let interruptions = 2;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message);
      const isSearching =
        document.body.dataset.state === "ready" &&
        document.querySelector(".findings[aria-busy=true]");
      if (!isSearching) previous = message;
      else if (interruptions-- > 0) post.call(this, previous);
      document.documentElement.dataset.searches = `${2 - interruptions}`;
    };
  });
  await page.reload();
  await app.load(orders());
  await expect(page.locator(".finding")).toHaveText([/Since September 2024, Depot/]);
  await expect(page.locator("html")).toHaveAttribute("data-searches", "3");
});
