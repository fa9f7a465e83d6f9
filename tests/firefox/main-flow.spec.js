// From a file to its charts, a filter and the exports, in a stock Firefox.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { caseFiles, CASES, comparable, csvRows, expect, test } from "../support/index.js";

for (const name of ["excel-us", "excel-chinese-gbk", "pyarrow-feather", "polars-parquet"]) {
  test(name, async ({ app, page }) => {
    await app.load(...caseFiles(`files/${name}`));
    for (const tab of ["Lags", "Balances", "Open orders", "Overview"]) {
      await app.showTab(tab);
      await app.drawn();
      await expect(page.locator("[data-chart] svg text").first()).toBeVisible();
    }
    for (const table of ["snapshot", "balances", "lags"]) {
      const expected = csvRows(readFileSync(join(CASES, "files", name, `${table}.csv`)));
      const [ours, theirs] = comparable(csvRows(await app.exported(table)), expected);
      expect(ours, table).toEqual(theirs);
    }
    const [{ product_code: product }] = csvRows(await app.exported("balances"));
    await app.changeView(`filters=${JSON.stringify([{ dimension: "product", values: [product] }])}`);
    const kept = csvRows(await app.exported("snapshot")).map((line) => line.product_code);
    expect(new Set(kept)).toEqual(new Set([product]));
  });
}
