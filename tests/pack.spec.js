import { readFileSync } from "node:fs";

import { App } from "./support/app.js";
import {
  day,
  extract,
  iso,
  isOpen,
  LAST_DAY,
  LINES,
  monthOf,
  PRODUCTS,
} from "./support/business.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { faultsOfLayout, packFromTool, pagesIn, PAPERS, readWorkbook } from "./support/pack.js";
import { downloadFrom, linkTo, openFromDisk, openShare, shared } from "./support/sharing.js";

const PACK = "The month's pack";
const DOWNLOAD = "Download pack";
const KINDS = "sales balances plan backlog scorecard lags causes on_time open_orders paths";
const EVERY_SECTION = KINDS.split(" ").map((kind) => ({ kind }));
const MONTHS = [...new Set(LINES.map((line) => monthOf(line.placed)))].slice(12);

const settingsFor = (pack) => JSON.stringify({ milepost_settings: 4, settings: { pack } });
const money = (amount) => amount.toLocaleString("en-US", { minimumFractionDigits: 2 });
const sales = (test) => LINES.filter(test).reduce((sum, line) => sum + line.cents, 0) / 100;
const inNovember = (line) => monthOf(line.placed) === "2024-11";
const in2024ToNovember = (line) => MONTHS.slice(0, 11).includes(monthOf(line.placed));

/** The same amount for each product in each month of 2024. */
function budget(amount, products = PRODUCTS) {
  const rows = MONTHS.flatMap((month) => products.map((name) => `${month},${name},${amount}`));
  return { name: "budget.csv", content: ["month,product_code,budget", ...rows, ""].join("\n") };
}

/** The business with long names, and with a hundred million times its sales. */
function outsized() {
  const names = {
    Bolt: "Industrial pump housing assembly XL with reinforced flanges and a ten-year warranty",
    Gear: "GEARBOX-WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW-0001",
    Pump: "工业用高压不锈钢多级离心泵壳体总成（加强法兰型，十年质保，含安装附件）",
  };
  const { content } = extract(names);
  const larger = content.replace(/,([\d.]+)$/gm, (_, amount) => `,${Math.round(amount * 1e8)}.25`);
  return [
    { name: `${"orders_of_the_northern_division_".repeat(4)}.csv`, content: larger },
    budget(1_100_000_000_000, Object.values(names)),
  ];
}

test("the first page has the period's figures, causes, risks and variance", async ({
  browser,
}, info) => {
  const { html } = packFromTool(info.outputPath(), [extract(), budget(10_000)], {
    commentary: "A good month.\n\nPumps are <b>late</b>.",
    flags: ["--period", "2024-11"],
  });
  const { page, faults } = await openFromDisk(browser, info.outputPath("pack.html"), html);
  const first = page.locator(".first");
  await expect(first.locator("h1")).toHaveText("Orders and sales Nov 2024");
  await expect(first.locator(".commentary p")).toHaveText([
    "A good month.",
    "Pumps are <b>late</b>.",
  ]);
  const [month, year] = [sales(inNovember), sales(in2024ToNovember)];
  const october = sales((line) => monthOf(line.placed) === "2024-10");
  const change = `${Math.abs((month / october - 1) * 100).toFixed(1)}%`;
  const headlines = first.locator(".headline");
  await expect(headlines.nth(0)).toContainText(`Sales${money(month)}`);
  await expect(headlines.nth(0)).toContainText(`${change} vs Oct 2024 (${money(october)})`);
  await expect(headlines.nth(1)).toContainText(`Year-to-date sales${money(year)}`);

  const briefs = first.locator(".brief");
  await expect(briefs.nth(0)).toContainText(/got slower.*Since July 2024.*Pump/);
  const overdue = LINES.filter((line) => isOpen(line) && line.requested <= LAST_DAY);
  await expect(briefs.nth(1)).toContainText(`at risk: ${overdue.length} overdue`);
  await expect(briefs.nth(1).locator("tbody tr")).toHaveCount(3);
  const planned = (row) => briefs.nth(2).locator("tbody tr").nth(row).locator("td").allInnerTexts();
  expect((await planned(0)).slice(0, 2)).toEqual([money(month), "30,000.00"]);
  expect((await planned(1)).slice(0, 2)).toEqual([money(year), "330,000.00"]);

  await expect(page.locator(".rest h2")).toHaveText([
    "Sales",
    "Month-end balances",
    "Plan and ledger",
    "Time taken",
    "On-time delivery",
    "Open orders",
    "Definitions",
    "Tie-out",
  ]);
  await expect(page.locator("svg.chart path.line").first()).not.toHaveCSS("stroke", "none");
  expect(await page.locator("main").innerText()).not.toMatch(/\bp[59]0\b/);
  await expectAccessible(page);
  expect(faults).toEqual([]);
});

test("long names and large figures print whole on A4 and Letter", async ({ browser }, info) => {
  const { html } = packFromTool(info.outputPath(), outsized(), {
    settings: settingsFor({ title: "Northern division review", sections: EVERY_SECTION }),
    commentary: "Pumps have waited far longer to ship since July, and we are adding a shift.",
  });
  const { page } = await openFromDisk(browser, info.outputPath("pack.html"), html);
  await expect(page.locator("h2[data-number]")).toHaveCount(EVERY_SECTION.length);
  await page.emulateMedia({ media: "print" });
  await page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
  const balances = page.getByRole("table", { name: "Balances by product" });
  const months = await balances.locator("thead th:not(:first-child)").allTextContents();
  expect([await balances.count(), months.length, months.at(-1)]).toEqual([4, 11, "Nov 2024"]);
  await expect(balances.last().locator("td").last()).toHaveText(/^\d\d(,\d{3}){4}\.\d\d$/);

  for (const [format, paper] of Object.entries(PAPERS)) {
    await page.setViewportSize(paper);
    expect(await faultsOfLayout(page), format).toEqual([]);
    const { height } = await page.locator(".first").boundingBox();
    expect(height, format).toBeLessThan(paper.height);
    const { height: whole } = await page.locator("main").boundingBox();
    // Fewer pages would mean that it had been shrunk, and far more that many were half empty.
    const pages = pagesIn(await page.pdf({ format })) / (whole / paper.height);
    expect(pages, format).toBeGreaterThanOrEqual(1);
    expect(pages, format).toBeLessThan(1.6);
  }
});

// eslint-disable-next-line no-empty-pattern -- Playwright reads a test's needs from this pattern.
test("the workbook has a sheet for each table, with numbers, dates and charts", ({}, info) => {
  const { html, xlsx } = packFromTool(info.outputPath(), [extract(), budget(10_000)], {
    settings: settingsFor({ sections: EVERY_SECTION }),
    commentary: "=1+1",
  });
  const { sheets, charts } = readWorkbook(xlsx);
  const { Summary, Definitions, ...tables } = sheets;
  expect(Object.keys(sheets)[0]).toBe("Summary");
  expect(Summary.rows.map((row) => row[0])).toContain("=1+1");
  expect(Summary.rows.find((row) => row[0] === "Sales")[1].number).toBe(sales(inNovember));
  expect(Definitions.rows.flat().join()).toContain("Year-to-date sales");
  const printed = [...String(html).matchAll(/<h3>(.*?)<\/h3>/g)].map((match) => match[1]);
  expect(Object.values(tables).map(({ rows }) => rows[0][0])).toEqual([...new Set(printed)]);
  for (const [name, { xml }] of Object.entries(tables)) {
    expect(xml, name).toMatch(/<pane xSplit="1" ySplit="4" [^>]*state="frozen"/);
    expect(xml, name).not.toMatch(/<f[ >]/);
  }

  const serial = (date) => day(date) - day("1899-12-30");
  const [month, sold] = tables["Sales by month"].rows.findLast((row) => row[0]?.number);
  expect(month).toEqual({ number: serial("2024-11-01"), format: "yyyy-mm" });
  expect(sold).toEqual({ number: sales(inNovember), format: "#,##0.00" });
  const pumps = tables["Balances by product"].rows.find((row) => row[0] === "Pump");
  expect(pumps.at(-1).number).toBe(sales((it) => it.product === "Pump" && in2024ToNovember(it)));
  const [order, due] = tables["Orders most at risk"].rows[3];
  const { requested } = LINES.find((line) => line.order === order);
  expect(due).toEqual({ number: serial(iso(requested)), format: "yyyy-mm-dd" });

  const ofSales = charts.find((xml) => xml.includes("'Sales by month'!$B$5:$B$17"));
  expect(ofSales).toMatch(/<c:barChart>.*<c:lineChart>/);
  expect(charts.length).toBeGreaterThan(String(html).match(/<svg class="chart"/g).length);
});

test("the page and the tool write the same pack, under the author's choices", async ({
  app,
  page,
}, info) => {
  const files = [extract(), budget(10_000)];
  await app.load(...files);
  const figures = await page.locator(".tile-figure").allTextContents();
  const dialog = await openShare(page, PACK);
  await dialog.getByLabel("Title").fill("Board review");
  await dialog.getByLabel("Commentary").fill("Pumps are late.");
  await dialog.getByRole("checkbox", { name: "Month-end balances" }).uncheck();
  await dialog.getByRole("checkbox", { name: "Scorecard" }).check();
  await dialog.getByLabel("Scorecard: group by").selectOption({ label: "Region" });
  await dialog.getByLabel("List the orders").uncheck();
  await expectAccessible(page);
  const html = String(await downloadFrom(page, DOWNLOAD));
  await openShare(page, PACK);
  await dialog.getByRole("button", { name: "Excel" }).click();
  const xlsx = await downloadFrom(page, DOWNLOAD);

  expect(html).toMatch(/Board review.*Pumps are late.*Sales by product.*Scorecard by region/s);
  expect(html).not.toMatch(/Balances by|>A\d{5}<|<script/);
  expect(html).toContain(`>${figures[0]}<`);

  await app.showTab("Data");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save settings" }).click();
  const settings = readFileSync(await (await saving).path(), "utf8");
  expect(settings).not.toContain("Pumps are late");
  const own = packFromTool(info.outputPath(), files, { settings, commentary: "Pumps are late." });
  expect(String(own.html)).toBe(html);
  expect(readWorkbook(own.xlsx)).toEqual(readWorkbook(xlsx));
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("the page and the tool write the same pack, with no English", async ({
    app,
    page,
    browser,
  }, info) => {
    const files = [extract({ Bolt: "螺栓", Gear: "齿轮", Pump: "水泵" })];
    const settings = settingsFor({ sections: EVERY_SECTION.slice(0, -1), names_orders: false });
    await app.load(...files, { name: "settings.json", content: settings });
    await page.getByRole("button", { name: "分享", exact: true }).click();
    await page.getByRole("button", { name: "月度报告" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "下载报告" }).click();
    const html = readFileSync(await (await download).path());
    const own = packFromTool(info.outputPath(), files, { settings, flags: ["--language", "zh"] });
    expect(String(own.html)).toBe(String(html));
    expect(Object.keys(readWorkbook(own.xlsx).sheets)).toContain("各月的月底余额");

    const { page: pack } = await openFromDisk(browser, info.outputPath("zh.html"), html);
    await expect(pack.locator("svg.chart").first()).toContainText("万");
    const latin = new Set((await pack.locator("main").innerText()).match(/[A-Za-z_.]{3,}/g));
    expect([...latin].sort()).toEqual(["Kaplan", "Meier", "events.csv", "order_amount"]);
    await pack.emulateMedia({ media: "print" });
    await pack.setViewportSize(PAPERS.A4);
    expect(await faultsOfLayout(pack)).toEqual([]);
  });
});

test("next month's drop has the same sections, and nothing else has the author's text", async ({
  app,
  page,
  context,
}) => {
  await app.load(extract());
  const dialog = await openShare(page, PACK);
  await dialog.getByLabel("Title").fill("Takeover");
  await dialog.getByLabel("Commentary").fill("Confidential");
  await dialog.getByLabel("Sales: group by").selectOption({ label: "Region" });
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Takeover");

  expect(await linkTo(page)).not.toMatch(/Takeover|Confidential/);
  const workspace = String(await shared(page, "Workspace file", "Save workspace"));
  expect(workspace).toContain("Takeover");
  expect(workspace).not.toContain("Confidential");

  const later = new App(await context.newPage(), app.url);
  await later.open();
  await later.load({ ...extract(), name: "events-2.csv" });
  const html = String(await shared(later.page, PACK, DOWNLOAD));
  expect(html).toMatch(/Takeover.*Sales by region/s);
  expect(html).not.toContain("Confidential");
});
