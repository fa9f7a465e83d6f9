// The page's downloads and the tool's files are the same bytes.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { eventsCsv } from "./support/extract.js";
import { expect, test, TOOL } from "./support/index.js";

const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

for (const format of ["csv", "arrow", "parquet", "xlsx"]) {
  test(`every export as ${format}`, async ({ app }, testInfo) => {
    // Large enough for the compressors to differ, if they ever would, and with a row set aside.
    const [input, out] = [testInfo.outputPath("orders.csv"), testInfo.outputPath("out")];
    writeFileSync(input, `${eventsCsv(20_000)}0,1,P1,soon,N,1.00,1,North\n`);
    execFileSync(TOOL, ["build", input, "--out", out, "--format", format], { stdio: "pipe" });

    await app.load(input);
    for (const table of ["snapshot", "balances", "lags", "problems"]) {
      const download = await app.download(table, format);
      expect(download.suggestedFilename()).toBe(`${table}.${format}`);
      const [page, tool] = [await download.path(), join(out, `${table}.${format}`)];
      expect(digest(readFileSync(page)), table).toBe(digest(readFileSync(tool)));
    }
  });
}
