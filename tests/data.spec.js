import { readFile } from "node:fs/promises";

import { caseFiles, csvRows, expect, expectAccessible, test } from "./support/index.js";

const file = (name, ...rows) => ({ name, content: rows.join("\n") + "\n" });

const AMBIGUOUS = file("dates.csv", "order_id,order_date,amount", "1,04/03/2025,10");
const SALES = file(
  "sales.csv",
  "order_id,product,order_date,ship_date,amount,list_value",
  "1,Mug,2025-03-01,2025-03-03,10.00,12.00",
  "2,Lamp,2025-03-02,2025-03-06,30.00,35.00",
);
const CODED = file(
  "coded.csv",
  "order_id,status,status_date",
  ...[1, 2].flatMap((order) => [10, 20, 30].map((s) => `${order},${s},2025-03-${s}`)),
);

const button = (page, name) => page.getByRole("button", { name, exact: true });
const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
const cells = (page, table, row) =>
  page
    .getByRole("group", { name: table, exact: true })
    .getByRole("row", { name: row })
    .locator("td");

async function ask(app, ...files) {
  await app.pick(...files);
  expect(await app.settled()).toBe("asking");
  await expectAccessible(app.page);
}

async function snapshot(app) {
  await app.waitFor("ready");
  return csvRows(await app.exported("snapshot"));
}

async function useListValue(app) {
  await app.load(SALES);
  await app.showTab("Data");
  await menu(app.page, "Role of list_value").selectOption("Amount");
  await button(app.page, "Apply").click();
  await expect(cells(app.page, "Money", "Ordered")).toHaveText("47.00");
}

test.describe("questions", () => {
  test("the date order is answered in one click, and can be changed", async ({ app, page }) => {
    await ask(app, AMBIGUOUS);
    await expect(page.getByText('"04/03/2025" (row 2, column order_date)')).toBeVisible();
    await page.getByRole("button", { name: "Day first" }).click();
    expect((await snapshot(app))[0].order_date).toBe("2025-03-04");

    await app.showTab("Data");
    await menu(page, "Dates").selectOption("Month first");
    await button(page, "Apply").click();
    await expect(cells(page, "Columns of dates.csv", "order_date").last()).toContainText(
      "2025-04-03",
    );
  });

  test("the decimal mark", async ({ app, page }) => {
    await ask(app, file("marks.csv", "order_id;order_date;amount", "1;2025-03-04;1,250"));
    await page.getByRole("button", { name: "Comma" }).click();
    expect(Number((await snapshot(app))[0].order_amount)).toBe(1.25);
  });

  test("a column that wasn't recognised", async ({ app, page }) => {
    await ask(app, file("odd.csv", "order_id,zork,amount", "A7,45720,10"));
    await menu(page, "Role of zork").selectOption("Customer");
    await expect(page.getByText("still needs")).toBeVisible();
    await menu(page, "Role of zork").selectOption("Order date");
    await button(page, "Apply").click();
    expect((await snapshot(app))[0].order_date).toBe("2025-03-04");
  });

  test("status codes, with a milestone renamed and a code ignored", async ({ app, page }) => {
    await ask(app, CODED);
    await expect(cells(page, "Statuses", /^20/).first()).toHaveText("2");
    await button(page, "Remove status_20").click();
    await expect(menu(page, "Meaning of 20").locator(":checked")).toHaveText("Ignore");
    await page.getByLabel("Name of status_30").fill("ship");
    await button(page, "Use this process").click();
    const [line] = await snapshot(app);
    expect(line).toMatchObject({ order_date: "2025-03-10", ship_date: "2025-03-30" });
    expect(line).not.toHaveProperty("status_20_date");
  });

  test("lines with no dates wait for their history", async ({ app, page }) => {
    const [history, items] = caseFiles("rules/history-and-lines");
    await ask(app, items);
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Add a file").click();
    await (await chooser).setFiles(history);
    expect((await snapshot(app))[0]).toMatchObject({
      product_code: "p1",
      order_date: "2016-07-01",
    });
  });
});

test.describe("files", () => {
  test("a role moves to the column that is given it", async ({ app, page }) => {
    await useListValue(app);
    await expect(menu(page, "Role of amount").locator(":checked")).toHaveText("Ignore");
    await expect(page.getByRole("region", { name: "sales.csv" })).toBeFocused();
    await expectAccessible(page);
  });

  test("arrowing through the roles takes none from other columns", async ({ app, page }) => {
    await app.load(SALES);
    await app.showTab("Data");
    await menu(page, "Role of list_value").focus();
    await page.keyboard.press("Home");
    for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowDown");
    await expect(menu(page, "Role of list_value").locator(":checked")).toHaveText("Customer");
    await expect(menu(page, "Role of order_id").locator(":checked")).toHaveText("Order");
    await button(page, "Discard").click();
    await expect(menu(page, "Role of list_value").locator(":checked")).toHaveText("Measure");
  });

  test("a removed file leaves the figures, and the last one empties the page", async ({
    app,
    page,
  }) => {
    await app.load(
      SALES,
      file("more.csv", "order_id,product,order_date,amount", "3,Mug,2025-03-05,5"),
    );
    await app.showTab("Data");
    await expect(cells(page, "Money", "Ordered")).toHaveText("45.00");
    await button(page, "Remove more.csv").click();
    await expect(cells(page, "Money", "Ordered")).toHaveText("40.00");
    await button(page, "Remove sales.csv").click();
    await app.waitFor("empty");
  });

  test("files that are read alike share a card, which lists a few of them", async ({
    app,
    page,
  }) => {
    const day = (n) =>
      file(`day-${n}.csv`, "order_id,product,order_date,amount", `${n},Mug,2025-03-05,5`);
    await app.load(...Array.from({ length: 40 }, (_, n) => day(n + 1)));
    await app.showTab("Data");
    await expect(page.getByRole("heading", { name: "day-1.csv and 39 more files" })).toBeVisible();
    await expect(menu(page, "Role of amount")).toHaveCount(1);
    await expect(button(page, "Remove day-40.csv")).toHaveCount(0);

    const card = page.getByRole("region", { name: "day-1.csv" });
    await card.getByRole("button", { name: "Show all 40 files" }).click();
    await button(page, "Remove day-40.csv").click();
    await expect(cells(page, "Money", "Ordered")).toHaveText("195.00");
  });
});

test("milestones are added and reordered from the keyboard", async ({ app, page }) => {
  await app.load(...caseFiles("rules/five-milestones"));
  await app.showTab("Data");
  await page.getByLabel("Name of a new milestone").fill("Hand over");
  await page.keyboard.press("Enter");
  await button(page, "Move Hand over earlier").focus();
  await page.keyboard.press("Enter");
  await expect(button(page, "Move Hand over earlier")).toBeFocused();
  await menu(page, "Meaning of S").selectOption("Hand over");

  await page.getByLabel("Name of packing").fill("order");
  await expect(page.getByText("needs a name of its own")).toBeVisible();
  await page.getByLabel("Name of packing").fill("pack");
  await button(page, "Apply").click();
  await expect(button(page, "Apply")).toBeHidden();
  const dates = Object.keys((await snapshot(app))[0]).filter((name) => name.endsWith("_date"));
  expect(dates.join()).toMatch(/order_date,allocate_date,pack_date,hand.over_date,receive_date/i);
});

test("a status with no dates yet counts once a file dates it", async ({ app, page }) => {
  await app.load(file("orders.csv", "order_id,order_date,status", "1,2025-03-01,shipped"));
  await app.showTab("Data");
  await page.getByLabel("Name of order").fill("sale");
  await button(page, "Apply").click();
  await expect(button(page, "Apply")).toBeHidden();
  await app.load(file("history.csv", "order_id,status,status_date", "1,shipped,2025-03-04"));
  expect((await snapshot(app))[0].ship_date).toBe("2025-03-04");
});

test.describe("remembered choices", () => {
  const stored = (page) => page.evaluate(() => Object.keys(localStorage));

  test("nothing is stored until a choice is made", async ({ app, page }) => {
    await app.load(SALES);
    await app.showTab("Data");
    expect(await stored(page)).toEqual([]);
  });

  test("an answer outlasts the page, until it is forgotten", async ({ app, page }) => {
    await ask(app, AMBIGUOUS);
    await page.getByRole("button", { name: "Day first" }).click();
    await app.waitFor("ready");
    expect(await stored(page)).toEqual(["milepost:/reports/milepost/:choices:1"]);

    await app.open();
    await app.load(AMBIGUOUS);
    await app.showTab("Data");
    await button(page, "Forget them").click();
    expect(await stored(page)).toEqual([]);
    await app.open();
    await ask(app, AMBIGUOUS);
  });

  test("what one file proved is not assumed of the next", async ({ app, page }) => {
    await app.load(file("proved.csv", "order_id,order_date,amount", "1,24/03/2025,10"));
    await app.showTab("Data");
    await page.getByLabel("Name of order").fill("sale");
    await button(page, "Apply").click();
    await expect(button(page, "Forget them")).toBeVisible();
    await app.open();
    await ask(app, AMBIGUOUS);
  });

  test("lists with the same columns are remembered each for itself", async ({ app, page }) => {
    const files = [
      file("orders.csv", "order_id,customer_id,product_id,order_date", "1,1,2,2025-03-04"),
      file("customers.csv", "id,name", "1,Ann", "2,Bob"),
      file("products.csv", "id,name", "1,Lamp", "2,Desk"),
    ];
    await app.load(...files);
    await app.showTab("Data");
    await page.getByLabel("Name of order").fill("sale");
    await button(page, "Apply").click();
    await expect(button(page, "Forget them")).toBeVisible();
    await app.open();
    await app.load(...files);
    const [line] = await snapshot(app);
    expect(line).toMatchObject({ sale_date: "2025-03-04", name: "Ann", "product name": "Desk" });
  });

  test("choices work where storage is forbidden", async ({ app, page }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      }),
    );
    await app.open();
    await useListValue(app);
  });
});

test("settings are saved, opened again, and refused when they are something else", async ({
  app,
  page,
}) => {
  await useListValue(app);
  const download = page.waitForEvent("download");
  await button(page, "Save settings").click();
  const saved = await readFile(await (await download).path());
  await button(page, "Recognise these files afresh").click();
  await expect(cells(page, "Money", "Ordered")).toHaveText("40.00");

  const open = async (buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Open settings").click();
    await (await chooser).setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  };
  await open(Buffer.from("order_id,amount"));
  await expect(page.getByText("not a Milepost settings file")).toBeVisible();
  await open(saved);
  await expect(cells(page, "Money", "Ordered")).toHaveText("47.00");
});

test("an amount in doubt is asked about after the date order, and can be kept", async ({
  app,
  page,
}) => {
  const rows = [1, 2, 3].map((order) => `${order},04/03/2025,Mug,${order},2,${order * 50}`);
  await ask(
    app,
    file("far.csv", "order_id,order_date,product,quantity,unit_price,order_total", ...rows),
  );
  await page.getByRole("button", { name: "Day first" }).click();
  await expect(page.getByText("the amount is in doubt")).toBeVisible();
  await button(page, "Keep these roles").click();
  expect((await snapshot(app)).map((line) => line.order_amount)).toEqual(["2", "4", "6"]);
});

test("a settings file can be dropped with the extracts", async ({ app, page }) => {
  await useListValue(app);
  const download = page.waitForEvent("download");
  await button(page, "Save settings").click();
  const content = await readFile(await (await download).path(), "utf8");
  await button(page, "Forget them").click();
  await page.reload();
  await app.open();
  await app.pick({ name: "mine.json", content }, SALES);
  await app.waitFor("ready");
  await app.showTab("Data");
  await expect(cells(page, "Money", "Ordered")).toHaveText("47.00");
});

test("edits that aren't applied yet survive a change of tab", async ({ app, page }) => {
  await app.load(SALES);
  await app.showTab("Data");
  await menu(page, "Role of list_value").selectOption("Amount");
  await app.showTab("Overview");
  await app.showTab("Data");
  await button(page, "Apply").click();
  await expect(cells(page, "Money", "Ordered")).toHaveText("47.00");
});

test("rows and money tie out, and each finding leads to its instances", async ({ app, page }) => {
  await app.load(
    file(
      "messy.csv",
      "order_id,product,order_date,ship_date,status,amount",
      "1,Mug,2025-03-01,2025-03-03,shipped,10.00",
      "2,Mug,2025-03-02,,cancelled,20.00",
      "3,Mug,,2025-03-04,shipped,40.00",
      ",,,,,",
      "4,Mug,big,2025-03-02,2025-03-05,shipped,80.00",
      "Total,,,,,150.00",
    ),
  );
  await app.showTab("Data");
  await expect(cells(page, "Rows", "messy.csv")).toHaveText(["6", "3", "0", "2", "1"]);
  const money = { Booked: "10.00", Cancelled: "20.00", "With no date": "40.00", Ordered: "70.00" };
  for (const [row, amount] of Object.entries(money))
    await expect(cells(page, "Money", row)).toHaveText(amount);

  await page.getByText("Row set aside: more fields").click();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await button(page, "Download all").click();
  expect(csvRows(await readFile(await (await download).path()))).toMatchObject([{ row: "6" }]);

  await page.getByText("Line kept: no order date").click();
  await button(page, "Show these lines").click();
  await expect(
    page.getByRole("tab", { name: "Orders", exact: true, selected: true }),
  ).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText("40.00");
  await expect(page.getByRole("tabpanel")).not.toContainText("20.00");
});

test("settings that fit no file are said to", async ({ app, page }) => {
  await useListValue(app);
  const download = page.waitForEvent("download");
  await button(page, "Save settings").click();
  const content = await readFile(await (await download).path(), "utf8");
  await button(page, "Forget them").click();
  await page.reload();
  await app.open();
  await app.load(
    { name: "mine.json", content },
    file("b.csv", "order_no,order_date", "1,2025-03-14"),
  );
  await app.showTab("Data");
  await expect(page.getByText(/fit no|none of these files/).first()).toBeVisible();
});

test("the runner-up amount is one click away, with the sales that it gives", async ({
  app,
  page,
}) => {
  await app.load(
    file(
      "sales.csv",
      "Order No,SKU,Order Date,Qty,Unit Price,Line Amount,Invoiced Amount,Order Total",
      "1,A,2026-03-01,1,100,100,90,150",
      "1,B,2026-03-01,2,25,50,45,150",
      "2,A,2026-04-02,3,100,300,270,300",
    ),
  );
  await expect(page.getByText("Amounts come from “Line Amount”.")).toBeVisible();
  await button(page, "See how the files were read").click();
  await page.getByRole("button", { name: "Invoiced Amount net sales of 405.00" }).click();
  await expect(cells(page, "Money", "Ordered")).toHaveText("405.00");
  await expect(page.getByRole("button", { name: /net sales of 450.00/ })).toBeVisible();
});

test("a question about the amount is answered by one of its readings", async ({ app, page }) => {
  const rows = [1, 2, 3].map((order) => `${order},2025-03-14,Mug,${order},2,${order * 50}`);
  await ask(
    app,
    file("far.csv", "order_id,order_date,product,quantity,unit_price,order_total", ...rows),
  );
  await expect(page.getByRole("button", { name: /net sales of 12.00/ })).toBeVisible();
  await page.getByRole("button", { name: /net sales of 300.00/ }).click();
  expect((await snapshot(app)).map((line) => line.order_amount)).toEqual(["50", "100", "150"]);
});
