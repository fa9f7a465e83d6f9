// From a file to its charts, a filter and the exports, in a stock Firefox. The page drives itself,
// because Firefox's remote control can hang a worker that starts another.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { serveFolder } from "../../tools/static-server.js";
import { comparable, csvRows } from "../support/tables.js";

/** No name resolves, so nothing under test can reach the network. */
const PREFERENCES = `user_pref("network.dns.disabled", true);`;

async function visit(t, file, product) {
  const [checkout, reports] = [await serveFolder("."), createServer().listen(0, "127.0.0.1")];
  await once(reports, "listening");
  const profile = mkdtempSync(join(tmpdir(), "milepost-firefox-"));
  writeFileSync(join(profile, "user.js"), PREFERENCES);
  const report = `http://127.0.0.1:${reports.address().port}/`;
  const wanted = new URLSearchParams({ site: "/dist/", file: `/${file}`, product, report });
  const page = `${checkout.url}tests/firefox/visit.html?${wanted}`;
  const firefox = spawn(process.env.FIREFOX, ["--headless", "--profile", profile, page], {
    stdio: "ignore",
  });
  const ended = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await ended;
    checkout.close();
    reports.close().closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  const [request] = await once(reports, "request");
  return json(request);
}

for (const name of ["excel-us", "excel-chinese-gbk", "pyarrow-feather", "polars-parquet"]) {
  // The time limit only ends a hang.
  test(name, { timeout: 240_000 }, async (t) => {
    const folder = `tests/cases/files/${name}`;
    const expected = (table) => csvRows(readFileSync(`${folder}/${table}.csv`));
    const [{ product_code: product }] = expected("balances");
    const file = `${folder}/in/${readdirSync(`${folder}/in`)[0]}`;
    const { error, tables, filtered } = await visit(t, file, product);
    assert.equal(error, undefined);
    for (const table of ["snapshot", "balances", "lags"])
      assert.deepEqual(...comparable(csvRows(tables[table]), expected(table)));
    const ofProduct = expected("snapshot").filter((line) => line.product_code === product);
    assert.deepEqual(...comparable(csvRows(filtered), ofProduct));
  });
}
