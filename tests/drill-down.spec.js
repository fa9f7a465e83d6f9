import * as b from "./support/business.js";
import { expect, test } from "./support/index.js";
import {
  card,
  choose,
  clickAt,
  drawn,
  figure,
  gridRows,
  labelAt,
  openTab,
  press,
  tableOf,
  tile,
  total,
} from "./support/screen.js";

test.beforeEach(({ app }) => app.load(b.extract()));

const tally = (lines) => `${b.count(lines.length)} lines · ${b.money(lines)}`;
const idle = (line) => b.LAST_DAY - line[b.stageOf(line)];

test("what is stuck now, and what is it worth?", async ({ page }) => {
  await openTab(page, "Open orders");
  const open = b.LINES.filter(b.isOpen);
  await expect(figure(page, "Open lines")).toHaveText(b.count(open.length));
  await expect(figure(page, "Open value")).toHaveText(b.money(open));
  await expect(figure(page, "Long stale")).toHaveText(
    b.count(open.filter((l) => idle(l) > 180).length),
  );
  const [december] = await tableOf(page, "order-book");
  expect(december.Opening).toBe(b.count(b.linesAsOf(b.day("2024-11-30")).filter(b.isOpen).length));

  await press(card(page, "stuck-lines"), "Highest value");
  const [dearest] = open.filter((line) => idle(line) <= 180).sort((x, y) => y.cents - x.cents);
  await expect
    .poll(async () => (await tableOf(page, "stuck-lines"))[0])
    .toMatchObject({
      Order: dearest.order,
      Outstanding: b.money([dearest]),
      "Idle days": `${idle(dearest)}`,
    });

  const band = open.filter((l) => b.stageOf(l) === "packed" && idle(l) >= 8 && idle(l) <= 30);
  const row = card(page, "ageing").getByRole("row", { name: "8–30 days" });
  await row
    .getByRole("gridcell", { name: b.money(band) })
    .first()
    .click();
  await expect(page.locator(".orders .chip")).toHaveText(
    "Open, last reached Packing, idle for 8–30 days",
  );
  await expect(total(page)).toHaveText(tally(band));
});

test("do we deliver on time?", async ({ page }) => {
  await openTab(page, "On time");
  const due = b.LINES.filter((line) => line.requested <= b.LAST_DAY);
  const share = (lines) => b.percent(lines.filter(b.isOnTime).length, lines.length);
  await expect(figure(page, "On time in full")).toHaveText(share(due));
  const orders = [...new Set(due.map((line) => line.order))];
  const passed = orders.filter((order) => due.every((l) => l.order !== order || b.isOnTime(l)));
  await expect(figure(page, "Whole orders on time")).toHaveText(
    b.percent(passed.length, orders.length),
  );

  await press(tile(page, "On time in full"), "What on time in full means");
  await expect(page.getByText("An overdue open line is a miss.")).toBeVisible();
  await page.keyboard.press("Escape");
  const august = (await tableOf(page, "on-time")).find(
    (row) => row["Requested month"] === "2024-08",
  );
  expect(august["Lines on time"]).toBe(
    share(due.filter((l) => b.monthOf(l.requested) === "2024-08")),
  );

  const missed = b.of("Pump", due).filter((line) => !b.isOnTime(line));
  const menu = await clickAt(page, await labelAt(page, "on-time-by-group", "Pump"));
  await expect(menu).toContainText(share(b.of("Pump", due)));
  await press(menu, `Show ${missed.length} missed lines`);
  await expect(total(page)).toHaveText(tally(missed));
});

test("which orders are behind this bar?", async ({ page }) => {
  await openTab(page, "Lags");
  const behind = b.LINES.filter((line) => line.delivered - line.placed === 8);
  const { x, y } = await labelAt(page, "lag-distribution", "8");
  await press(await clickAt(page, { x, y: y - 20 }), `Show ${behind.length} lines`);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Orders");
  await expect(total(page)).toHaveText(tally(behind));

  await press(page, "Order amount");
  const [dearest] = behind.sort((x, y) => y.cents - x.cents);
  expect((await gridRows(page))[0]).toMatchObject({
    "Order number": dearest.order,
    "Order amount": b.money([dearest]),
  });

  await page.getByRole("gridcell", { name: dearest.order }).first().click();
  const rows = b.extract().content.split("\n");
  const first =
    rows.findIndex((row) => row.startsWith(`${dearest.order},"${dearest.product}"`)) + 1;
  await expect(page.locator(".timeline li")).toHaveText(
    b.STAGES.map(
      (stage, n) => new RegExp(`${b.iso(dearest[stage])}.*events.csv, row ${b.count(first + n)}$`),
    ),
  );
  await press(page, "Close");
  await press(page, "Remove Order → Receive: finished in 8 days");
  await expect(total(page)).toHaveText(tally(b.LINES));
});

for (const period of ["Latest", "All time"]) {
  test(`each figure that counts lines opens just that many: ${period}`, async ({ page }) => {
    await choose(page, "Period", period);
    const counting = ".stage-figures .drill, .tile-notes .drill";
    const figures = await page.locator(counting).allInnerTexts();
    expect(figures.length).toBeGreaterThan(7);
    for (const [index, text] of figures.entries()) {
      await page.locator(counting).nth(index).click();
      await expect(total(page)).toHaveText(new RegExp(`^${text.split(" ")[0]} line`));
      await page.goBack();
      await drawn(page);
    }
  });
}

test("the grid scrolls to its last line and searches, with few rows in the page", async ({
  page,
}) => {
  await openTab(page, "Orders");
  await page.getByRole("grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect
    .poll(async () => (await gridRows(page)).at(-1)["Order number"])
    .toBe(b.LINES.at(-1).order);
  await expect(page.getByRole("row").last()).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(40);

  await page.getByRole("searchbox").pressSequentially("gEaR");
  await expect(total(page)).toHaveText(tally(b.of("Gear")));
  expect((await gridRows(page))[0]["Order number"]).toBe(b.of("Gear")[0].order);
  await page.getByRole("searchbox").fill("no such thing");
  await expect(page.getByText("No line matches")).toBeVisible();
});

test("the row for all other products opens their lines", async ({ app, page }) => {
  const rows = Array.from({ length: 17 }, (_, n) => `x${n},extra${n},2024-12-02,${n + 1}`);
  await app.open();
  await app.load({
    name: "many.csv",
    content: ["order,product,order_date,amount", ...rows].join("\n"),
  });
  await openTab(page, "Balances");
  await page.getByRole("row", { name: "2 others" }).getByRole("gridcell").last().click();
  await expect(total(page)).toHaveText("2 lines · 3.00");
});
