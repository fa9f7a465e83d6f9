// A link shows the sender's figures, and changes nothing of the receiver's.
import { App } from "./support/app.js";
import { eventsCsv } from "./support/extract.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { chips, drawn, press } from "./support/screen.js";
import { expectKept, keep, linkTo, tables } from "./support/sharing.js";

const orders = { name: "orders.csv", content: eventsCsv(120) };
const customers = {
  name: "customers.csv",
  content: `customer_number,segment\n${Array.from({ length: 211 }, (_, n) => `${n},${n % 2 ? "Trade" : "Retail"}`).join("\n")}`,
};
const TRADE = `filters=${encodeURIComponent('[{"dimension":{"attribute":"segment"},"values":["Trade"]}]')}`;
const WORKING_DAYS = "tab=lags&lag.unit=working_days";

/** @param {App} app */
const figures = async (app) => {
  await app.drawn();
  return app.page.locator(".tile-figure").allTextContents();
};

/** @param {App} app */
const remembered = ({ page }) => page.evaluate(() => JSON.stringify(localStorage));

/**
 * @param {App} app
 * @param {string} holidays
 */
async function setHolidays({ page }, holidays) {
  await press(page, "Calendar");
  await page.getByLabel("Holidays").fill(holidays);
  await press(page, "Count working days");
  await drawn(page);
}

/**
 * Opens a link as a click in a mail does.
 * @param {App} app
 * @param {string} link
 */
async function follow(app, link) {
  await app.page.goto("about:blank");
  await app.open(link.slice(app.url.length));
}

/**
 * The link and the figures of a sender with the usual calendar. The page is then a receiver's, who
 * has long holidays.
 * @param {App} app
 */
async function sendToSomeoneWithHolidays(app) {
  await app.load(orders);
  await app.changeView(WORKING_DAYS);
  const [sent, link] = [await figures(app), await linkTo(app.page)];
  await setHolidays(app, "2016-01-01..2016-12-31");
  const own = await figures(app);
  expect(own).not.toEqual(sent);
  return { link, sent, own };
}

test("remembered choices neither beat a link nor are changed by it", async ({ app, page }) => {
  const { link, sent, own } = await sendToSomeoneWithHolidays(app);
  const before = await remembered(app);
  await follow(app, link);
  await expect(page.getByText("A view is waiting for orders.csv.")).toBeVisible();
  await expectAccessible(page);
  await app.load(orders);
  expect(await figures(app)).toEqual(sent);

  // A choice made under the link outlasts a reload with it, and is no more remembered than it is.
  await setHolidays(app, "2017-01-01..2017-12-31");
  const edited = await figures(app);
  expect([sent, own]).not.toContainEqual(edited);
  await app.showTab("Balances");
  await page.reload();
  await app.waitFor("empty");
  await app.load(orders);
  await app.showTab("Lags");
  expect(await figures(app)).toEqual(edited);

  await press(page, "Use my own settings");
  expect(await figures(app)).toEqual(own);
  expect(page.url()).not.toContain("settings");
  expect(await remembered(app)).toBe(before);
});

test("a link that is opened over loaded files is undone by Back", async ({ app, page }) => {
  const { link, sent, own } = await sendToSomeoneWithHolidays(app);
  const before = await remembered(app);
  await app.changeView(new URL(link).hash);
  expect(await figures(app)).toEqual(sent);
  await page.goBack();
  await expect.poll(() => figures(app)).toEqual(own);
  expect(await remembered(app)).toBe(before);
});

test("a link leaves a kept workspace its settings and its view", async ({ app, page }) => {
  const { link, sent, own } = await sendToSomeoneWithHolidays(app);
  await app.showTab("Balances");
  await keep(page);
  await follow(app, link);
  await app.waitFor("ready");
  expect(await figures(app)).toEqual(sent);
  await page.reload();
  await app.waitFor("ready");
  expect(await figures(app)).toEqual(sent);

  await follow(app, app.url);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Balances");
  await follow(app, link);
  await app.waitFor("ready");
  await press(page, "Use my own settings");
  expect(await figures(app)).toEqual(own);
  await expectKept(page);
});

test("a filter waits for the file with its column, and says so", async ({ app, page }) => {
  await app.load(orders, customers);
  await app.changeView(`${TRADE}&group.attribute=segment`);
  const [expected, link] = [await tables(app, ["balances"]), await linkTo(page)];
  await follow(app, link);
  await expect(page.getByText("waiting for customers.csv and orders.csv")).toBeVisible();
  await app.load(orders);
  await expect(page.getByText(/filter on “Segment” is waiting .* aren't filtered/)).toBeVisible();
  await expect(page.getByText(/Your files have other columns/)).toBeVisible();
  await expectAccessible(page);
  await app.showTab("Balances");
  await page.reload();
  await app.waitFor("empty");
  await app.load(orders);

  await app.load(customers);
  await expect(chips(page)).toHaveText([/Trade/]);
  await expect(page.locator(".banner")).toHaveCount(0);
  expect(await tables(app, ["balances"])).toEqual(expected);
});

test("a link says when the receiver has other data", async ({ app, page }) => {
  await app.load(orders);
  await follow(app, await linkTo(page));
  await app.load({ name: "orders.csv", content: eventsCsv(100) });
  await expect(page.getByText("made from 120 lines in orders.csv. You have 100")).toBeVisible();
});

test("a link that was cut off says so, and shows no part of its view", async ({ app, page }) => {
  await app.load(orders);
  await keep(page);
  await app.changeView(WORKING_DAYS);
  const link = await linkTo(page);
  await app.showTab("Balances");
  const other = new App(await page.context().newPage(), app.url);
  for (const cut of [link.slice(0, link.indexOf("&data.")), link.slice(0, -2)]) {
    await follow(other, cut);
    await expect(other.page.getByRole("alert")).toContainText("It was cut off");
    await expect(other.page.getByRole("tab", { selected: true })).toHaveText("Balances");
  }
});
