import * as b from "./support/business.js";
import { caseFiles, expect, expectAccessible, test } from "./support/index.js";
import { card, choose, drawn, figure, openTab, press, tile } from "./support/screen.js";

const TABS = ["概览", "记分卡", "耗时", "路径", "余额", "未结订单", "按时交付", "订单", "数据"];

/** Names that Chinese keeps, and the sample's file. The time zones' names are the browser's. */
const KEPT =
  /Milepost|English|CSV|Excel|Arrow|Parquet|Spark|spark-sql|SQL|Hive|HTML|SVG|PNG|UTF-8|UTC|[kM]B|--settings|sample-orders\.csv|workspace\.milepost|index\.html|\b[A-Z]{2}-\d+/g;

/** Each text with an English word in it, whether it is drawn, read aloud or shown on hovering. */
async function english(page) {
  const texts = await page.evaluate(() => {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (!walker.currentNode.parentElement?.closest("script, noscript"))
        found.push(walker.currentNode.textContent);
    }
    const spoken = /^(title|placeholder|aria-(label|description|roledescription|valuetext))$/;
    for (const element of document.body.querySelectorAll("*")) {
      const attributes = [...element.attributes].filter(({ name }) => spoken.test(name));
      found.push(...attributes.map(({ value }) => value));
      if (element.matches(".milestones input")) found.push(element.value);
    }
    return found;
  });
  return [...new Set(texts.filter((text) => /[a-z]{2}|\d[kM]\b/i.test(text.replace(KEPT, ""))))];
}

async function expectChinese(page, where) {
  expect.soft(await english(page), where).toEqual([]);
}

/** Looks at the open tab, and in each of its menus, tooltips and tables. */
async function expectChineseThroughout(page, tab) {
  await expectChinese(page, tab);
  for (const chart of await page.getByRole("application").all()) {
    await chart.press("Home");
    await chart.press("Enter");
    await expectChinese(page, `${tab}: a tooltip`);
    await page.keyboard.press("Escape");
  }
  for (const menu of await page.locator("#panel .popover > button:visible").all()) {
    await menu.click();
    await drawn(page);
    await expectChinese(page, `${tab}: a menu`);
    await page.keyboard.press("Escape");
  }
  for (const toggle of await page.getByRole("button", { name: "表格视图" }).all())
    await toggle.click();
  await expectChinese(page, `${tab}: its tables`);
}

/** Orders with a date column for each milestone, so no status names any. */
function datedOrders() {
  const names = { Bolt: "螺栓", Gear: "齿轮", Pump: "水泵" };
  const rows = b.LINES.map((line, at) => {
    const dates = [line.placed, line.shipped, line.delivered, line.requested];
    const [placed, shipped, ...rest] = dates.map((day) => (day ? b.iso(day) : ""));
    const product = at % 50 === 0 ? "" : names[line.product];
    const faulty = at === 7 ? "待定" : shipped;
    return [at + 1, product, placed, faulty, ...rest, line.cents / 100].join(",");
  });
  const header = "订单号,产品,下单日期,发货日期,收货日期,要求交货日期,金额";
  return { name: "订单", content: [header, ...rows].join("\n") };
}

const STATUSES = {
  name: "流水",
  content: `订单号,产品,订单状态,状态日期,数量,订单金额
1001,台灯,已下单,2025-03-03,2,79.80
1001,台灯,已出库,2025-03-05,2,79.80
1001,台灯,已签收,2025-03-08,2,79.80
`,
};

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("no tab of the sample has an English phrase", async ({ app, page }) => {
    test.slow();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expectChinese(page, "the first screen");
    await page.getByRole("button", { name: "试用示例数据" }).click();
    await app.waitFor("ready");
    await expect(page.getByRole("tab")).toHaveText(TABS);
    await expect(page.locator(".sample-mark")).toHaveText("示例数据");
    await expect(
      card(page, "balance")
        .getByText(/^\d+万$/)
        .first(),
    ).toBeVisible();

    await page.locator("button.finding").first().click();
    await page.getByRole("button", { name: "分析原因" }).first().click();
    await expect(page.getByRole("dialog")).toContainText("贡献");
    await expectChinese(page, "a finding and its explanation");
    await page.keyboard.press("Escape");
    for (const menu of ["导出", "分享"]) {
      await press(page, menu);
      await expectChinese(page, menu);
      await page.keyboard.press("Escape");
    }
    for (const tab of TABS) {
      await openTab(page, tab);
      await expectChineseThroughout(page, tab);
    }
  });

  test("nor has a file with no statuses, missing products and a bad cell", async ({
    app,
    page,
  }) => {
    test.slow();
    await app.load(datedOrders());
    for (const tab of TABS) {
      await openTab(page, tab);
      await expectChineseThroughout(page, tab);
    }
    await expect(page.getByText("单元格留空：不是日期").first()).toBeVisible();
    await expectAccessible(page);

    await openTab(page, "订单");
    await page.getByRole("gridcell").first().click();
    await expect(page.getByRole("dialog")).toContainText("发货日期");
    await expectChinese(page, "a timeline");
  });

  test("milestones go by the file's statuses, and exports stay as they are", async ({
    app,
    page,
  }) => {
    await app.load(STATUSES);
    await expect(page.locator(".stage-name")).toHaveText(["已下单", "已出库", "已签收"]);
    await press(page, "导出");
    const exported = (await app.exported("snapshot")).toString();
    expect(exported).toContain("order_date,order_quantity,ship_date");
    await page.keyboard.press("Escape");

    await choose(page, "语言", "English");
    await expect(page.locator(".stage-name")).toHaveText(["已下单", "已出库", "已签收"]);
    expect((await app.exported("snapshot")).toString()).toBe(exported);
  });

  test("a browser that is too old is told so in Chinese", async ({ page, server }) => {
    await page.addInitScript(() => (CSS.supports = () => false));
    await page.goto(server.url);
    await expect(page.getByRole("heading")).toHaveText("Milepost 无法在此浏览器中运行");
  });
});

test("a chosen language keeps the files and the view, and is remembered", async ({ app, page }) => {
  await app.load(b.extract());
  await openTab(page, "Lags");
  const median = Number.parseInt(await figure(page, "Median").innerText());
  expect(await english(page)).toContain("Still waiting");

  await choose(page, "Language", "简体中文");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("耗时");
  await expect(figure(page, "中位数")).toHaveText(`${median} 天`);
  await expect(page.getByRole("combobox", { name: "语言" })).toBeFocused();

  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await app.drop(...caseFiles("rules/five-milestones"));
  await app.waitFor("ready");
  await expect(page.getByRole("tab")).toHaveText(TABS);
});

for (const [locale, amount, date, holiday] of [
  ["en-US", "1,234,567.50", "Mar 5, 2025", "2025-03-04"],
  ["de-DE", "1.234.567,50", "5 Mar 2025", "2025-04-03"],
  ["en-IN", "12,34,567.50", "5 Mar 2025", "2025-04-03"],
]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    test("numbers, dates and the calendar follow the region", async ({ app, page }) => {
      const content = `order_number,order_date,ship_date,amount
1,2025-03-03,2025-03-05,10.00
2,2025-03-04,,1234567.50`;
      await app.load({ name: "orders.csv", content });
      await openTab(page, "Open orders");
      await expect(figure(page, "Open value")).toHaveText(amount);
      await expect(tile(page, "Open value")).toContainText(`As of ${date}`);

      await openTab(page, "Lags");
      await press(page, "Calendar");
      await page.getByRole("textbox", { name: "Holidays" }).fill("03/04/2025");
      await press(page, "Count working days");
      await press(page, "Calendar");
      await expect(page.getByRole("textbox", { name: "Holidays" })).toHaveValue(`${holiday}\n`);
    });
  });
}
