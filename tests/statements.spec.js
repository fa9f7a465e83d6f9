import { expect, test } from "./support/index.js";

const file = (name, ...rows) => ({ name, content: rows.join("\n") + "\n" });
const ORDERS = file(
  "orders.csv",
  "order_id,sku,order_date,ship_date,amount",
  "1,Cup,2025-01-10,2025-01-12,100",
  "2,Jug,2025-01-30,2025-02-02,200",
  "3,Cup,2025-02-10,2025-02-28,400",
);
const row = (page, card, name) =>
  page.locator(".card", { hasText: card }).getByRole("row", { name: new RegExp(`^${name}`) });

test("a budget dropped later stands beside the sales", async ({ app, page }) => {
  await app.load(ORDERS);
  await app.load(
    file("budget.csv", "month,sku,amount", "2025-01,Cup,150", "2025-02,Cup,250", "2025-02,Jug,250"),
  );
  await app.showTab("Balances");
  await expect(page.getByText("Sales against the budget").first()).toBeVisible();
  await expect(row(page, "Variance by product", "Cup")).toContainText(
    /500.00.*400.00.*100.00.*\+25.0%/,
  );
  await expect(row(page, "Variance by product", "Jug")).toContainText(/200.00.*250.00.*−50.00/);
});

test("the budget's chart starts with the budget", async ({ app, page }) => {
  await app.load(ORDERS, file("budget.csv", "month,budget", "2025-02,500"));
  await app.showTab("Balances");
  const chart = page.locator(".card", { hasText: "Sales against the budget" }).locator(".canvas");
  await expect(chart).toContainText("Feb");
  await expect(chart).not.toContainText("Jan");
});

test("a ledger is bridged by its cut-off", async ({ app, page }) => {
  await app.load(ORDERS, file("ledger.csv", "month,amount", "2025-01,100", "2025-02,605"));
  await app.showTab("Balances");
  await expect(page.getByText('fits best if it books a sale at "ship"')).toBeVisible();
  await expect(row(page, "From sales to the ledger", "Cut-off")).toContainText(/200.00.*−200.00/);
  await expect(row(page, "From sales to the ledger", "Unexplained")).toContainText(
    /5.00.*0.00.*5.00/,
  );
});
