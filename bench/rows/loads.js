// From handing over a file to seeing its charts.
import { statSync } from "node:fs";
import { join } from "node:path";

import { assertAgree, count, duration, median, megabytes, race } from "../figures.js";
import { inTab } from "../lab.js";
import {
  cache,
  extract,
  inScratchFolder,
  milepostBuild,
  python,
  shape,
  variant,
  workbook,
} from "../programs.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../run.js").Row} Row */

/** @param {string[]} files */
const sizeOf = (...files) => files.reduce((sum, file) => sum + statSync(file).size, 0);

/**
 * The reference has only the textbook's milestones. Of a shop's steps it has one, from the order to
 * its payment, under the name of the allocation.
 * @param {import("../figures.js").Results} results
 */
function withPaymentAsAllocation({ balances, lags }) {
  const paid = lags.filter((row) => row.from === "order" && row.to === "pay");
  return { balances, lags: paid.map((row) => ({ ...row, to: "allocate" })) };
}

/**
 * @param {Lab} lab
 * @param {string} work
 * @param {string} csv
 * @param {import("../duckdb.js").Shape} layout
 */
async function besideDuckDb(lab, work, csv, layout = "events") {
  const [ours, theirs] = await lab.load(["milepost", csv], ["duckDb", csv, layout]);
  assertAgree(
    layout === "shop" ? withPaymentAsAllocation(ours.results) : ours.results,
    theirs.results,
  );
  return race(`${work} (${megabytes(sizeOf(csv))})`, ours.time, "DuckDB-Wasm", theirs.time);
}

/**
 * The same events as the plain CSV, so the results must be the same.
 * @param {Lab} lab
 * @param {string} file
 */
async function besideCsv(lab, file) {
  const [ours, plain] = await lab.load(["milepost", file], ["milepost", extract(lab.orders)]);
  assertAgree(ours.results, plain.results);
  return [ours.time, plain.time];
}

/**
 * @param {Lab} lab
 * @param {string} work
 * @param {string[]} files
 * @param {number[]} times Theirs, and the plain CSV's.
 */
function perByte(lab, work, files, [time, plain]) {
  const csv = extract(lab.orders);
  const ratio = time / sizeOf(...files) / (plain / sizeOf(csv));
  return {
    work: `${work} (${megabytes(sizeOf(...files))})`,
    ours: duration(time),
    against: `plain CSV ${duration(plain)}`,
    ratio: `${ratio.toFixed(2)}× the time per byte`,
  };
}

/**
 * @param {string} name
 * @returns {Row}
 */
const spelling = (name) =>
  async function* (lab) {
    const file = variant(extract(lab.orders), name);
    yield perByte(lab, name, [file], await besideCsv(lab, file));
  };

/**
 * @param {string} work
 * @param {(orders: number) => string} file
 * @returns {Row}
 */
const format = (work, file) =>
  async function* (lab) {
    const [time, plain] = await besideCsv(lab, file(lab.orders));
    yield race(`${work} (${megabytes(sizeOf(file(lab.orders)))})`, time, "plain CSV", plain);
  };

/** @type {Record<string, Row>} */
export const loads = {
  async *csv(lab) {
    yield besideDuckDb(lab, `${count(lab.orders)} orders, CSV`, extract(lab.orders));
  },
  async *"text-keys"(lab) {
    yield besideDuckDb(
      lab,
      "text keys, shuffled",
      extract(lab.orders, { flags: ["--text-keys", "--shuffle"] }),
    );
  },
  async *milestones(lab) {
    const csv = shape("milestones", lab.orders);
    yield besideDuckDb(lab, "a date column per milestone", csv, "milestones");
  },
  async *shop(lab) {
    yield besideDuckDb(lab, "a wide shop export", shape("shop", lab.orders), "shop");
  },
  async *small(lab) {
    const orders = Math.min(lab.orders, 20_000);
    yield besideDuckDb(lab, `${count(orders)} orders`, extract(orders));
  },
  /** Its balances are millions of rows, too many to hold here, so the lags stand for its results. */
  async *products(lab) {
    const products = Math.ceil(lab.orders / 10);
    const csv = extract(lab.orders, { flags: [`--products=${products}`] });
    const ours = await lab.median((turn) =>
      inTab(lab.milepost(), async (tab) => {
        const time = await tab.load(csv);
        if (turn === 0) await tab.checkDownloads(csv, ["lags"]);
        return time;
      }),
    );
    const theirs = await lab.median(() => inTab(lab.duckDb(), (tab) => tab.load(csv)));
    yield race(`${count(products)} products`, ours, "DuckDB-Wasm", theirs);
  },
  arrow: format("Arrow", (orders) => extract(orders, { format: "arrow" })),
  parquet: format("Parquet", (orders) => extract(orders, { format: "parquet" })),
  gzip: format("gzip", (orders) => variant(extract(orders), "gzip")),
  quoted: spelling("quoted"),
  semicolon: spelling("semicolon"),
  "day-first": spelling("day-first"),
  gbk: spelling("gbk"),

  async *"orders-and-lines"(lab) {
    const [orders, lines] = ["orders", "lines"].map((name) => variant(extract(lab.orders), name));
    const both = await lab.load(["milepost", orders, lines], ["milepost", extract(lab.orders)]);
    yield perByte(
      lab,
      "orders + lines files",
      [orders, lines],
      both.map(({ time }) => time),
    );
  },

  async *workbook(lab) {
    const lines = Math.ceil(lab.orders / 10);
    const file = workbook(extract(lines));
    const [{ time }] = await lab.load(["milepost", file]);
    yield {
      work: `a workbook of ${count(lines)} lines (${megabytes(sizeOf(file))})`,
      ours: duration(time),
    };
  },

  async *workspace(lab) {
    yield* await inScratchFolder(async (folder) => {
      const file = join(folder, "orders.milepost");
      await inTab(lab.milepost(), async (tab) => {
        await tab.load(extract(lab.orders));
        await tab.saveWorkspace(file);
      });
      const [time, plain] = await besideCsv(lab, file);
      const withRows = await lab.median(() =>
        inTab(
          lab.milepost(),
          async (tab) => (await tab.load(file)) + (await tab.export("problems")),
        ),
      );
      return [
        race(`reopening a workspace (${megabytes(sizeOf(file))})`, time, "plain CSV", plain),
        { work: "the same, and an export that waits for its rows", ours: duration(withRows) },
      ];
    });
  },

  async *kept(lab) {
    const csv = extract(lab.orders);
    const loads = /** @type {number[]} */ ([]);
    const time = await lab.median((turn) =>
      inTab(lab.milepost(), async (tab) => {
        loads.push(await tab.load(csv));
        const before = turn === 0 && (await tab.results());
        const time = await tab.reopen();
        if (before) assertAgree(await tab.results(), before);
        return time;
      }),
    );
    yield race("reopening what is kept in the browser", time, "plain CSV", median(loads));
  },

  async *"one-day"(lab) {
    const csv = extract(lab.orders);
    const day = variant(csv, "one-day");
    const time = await lab.median(() =>
      inTab(lab.milepost(), (tab) => tab.load(csv).then(() => tab.load(day))),
    );
    yield { work: "adding one day's file", ours: duration(time) };
  },

  async *native(lab) {
    const csv = extract(lab.orders);
    yield inScratchFolder(async (folder) => {
      const ours = await lab.median(async (turn) => {
        cache(csv);
        const start = performance.now();
        milepostBuild(csv, "--out", join(folder, `${turn}`));
        return performance.now() - start;
      });
      const theirs = await lab.median(async () => Number(python("native_duckdb.py", csv, folder)));
      python("check.py", csv, join(folder, "0"));
      return race("milepost build, with exports", ours, "DuckDB", theirs);
    });
  },

  /** Once only, and checked against native DuckDB. */
  async *"ten-times"(lab) {
    const csv = extract(lab.orders * 10);
    const [{ time: plain }] = await lab.load(["milepost", extract(lab.orders)]);
    const time = await inTab(lab.milepost(), async (tab) => {
      const time = await tab.load(csv);
      await tab.checkDownloads(csv, ["balances", "lags"]);
      return time;
    });
    yield {
      work: `${count(lab.orders * 10)} orders (${megabytes(sizeOf(csv))})`,
      ours: duration(time),
      against: `a tenth of them ${duration(plain)}`,
      ratio: `${(time / plain).toFixed(1)}× the time`,
    };
  },
};
