import * as b from "./support/business.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { card, chips, drawn, openTab, press, total } from "./support/screen.js";

const TABS = [
  "Overview",
  "Scorecard",
  "Lags",
  "Paths",
  "Balances",
  "Open orders",
  "On time",
  "Orders",
  "Data",
];

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
  await drawn(page);
}

async function tabTo(page, target) {
  for (let presses = 0; presses < 80; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`The Tab key never reaches ${target}`);
}

test("the keyboard alone goes from a tab to a mark, its lines and a timeline", async ({
  app,
  page,
}) => {
  await app.load(b.extract());
  await tabTo(page, page.getByRole("tab", { name: "Overview" }));
  await keys(page, "ArrowRight", "ArrowRight");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Lags");

  const chart = card(page, "lag-box-plots").getByRole("application");
  await tabTo(page, chart);
  await keys(page, "ArrowDown");
  await expect(page.locator(".tooltip-title")).toHaveText("Bolt");
  await keys(page, "Enter");
  await expect(page.getByRole("button", { name: "Filter to Bolt" })).toBeFocused();
  await keys(page, "Enter");
  await expect(chips(page)).toHaveText(["Product: Bolt"]);
  await expect(chart).toBeFocused();

  await keys(page, "Enter");
  await expect(page.getByRole("button", { name: "Filter to Bolt" })).toBeFocused();
  await keys(page, "ArrowDown", "ArrowDown", "Enter");
  const waiting = b.of("Bolt").filter(b.isOpen);
  await expect(total(page)).toContainText(`${waiting.length} lines`);

  await tabTo(page, page.getByRole("grid"));
  await keys(page, "End", "Enter");
  await expect(page.getByRole("dialog")).toContainText(`Order ${waiting.at(-1).order}`);
  await keys(page, "Escape");
  await expect(page.getByRole("grid")).toBeFocused();
});

test("the arrow keys reach a table's figures", async ({ app, page }) => {
  await app.load(b.extract());
  await openTab(page, "Open orders");
  await tabTo(page, card(page, "order-book").getByRole("grid"));
  await keys(page, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
  await expect(total(page)).toContainText(`${b.placedIn("2024-11", "2024-11").length} lines`);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1440],
  ["light", 390],
]) {
  test(`axe finds nothing in ${colorScheme} at ${width} pixels`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await expectAccessible(page);
    await app.load(b.extract({ Bolt: "不锈钢六角螺栓".repeat(12), Gear: "Gear-".repeat(40) }));
    for (const tab of TABS) {
      await openTab(page, tab);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
    await openTab(page, "Lags");
    for (const opener of ["Export", "Product", "Order date", "Targets", "Calendar"]) {
      await press(page, opener);
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}
