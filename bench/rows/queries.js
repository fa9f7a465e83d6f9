// From a change of view to the redrawn tab, with the plain CSV loaded.
import { assertAgree, duration, median, percentile, race } from "../figures.js";
import { inTab } from "../lab.js";
import { extract, table } from "../programs.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../milepost.js").Milepost} Milepost */
/** @typedef {Record<string, unknown>} View */

const TABS = ["overview", "lags", "balances", "scorecard", "open_orders", "orders", "data"];
/** As make_extract.py has them. */
const PRODUCTS = 2000;
const FLAGS = ["verification_ind", "credit_check_flag", "new_customer_ind", "web_order_flag"];

let seed = 1;

/** Seeded, so that every run asks the same questions. */
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** @param {number} keys */
function halfOf(keys) {
  return Array.from({ length: keys }, (_, index) => `${index + 1}`).filter(() => random() < 0.5);
}

/**
 * @param {string} start
 * @param {number} days
 */
function dayAfter(start, days) {
  return new Date(Date.parse(start) + days * 86_400_000).toISOString().slice(0, 10);
}

/**
 * @param {unknown} dimension
 * @param {string[]} values
 */
function filter(dimension, values) {
  return { filters: [{ dimension, values }] };
}

/**
 * Changes that each keep about half the lines, and never the same half.
 * @param {Lab} lab
 * @param {number} round
 * @returns {View[]}
 */
function changes(lab, round) {
  const attribute = { attribute: FLAGS[round % FLAGS.length] };
  const products = filter("product", halfOf(PRODUCTS));
  const customers = filter("customer", halfOf(Math.ceil(lab.orders / 20)));
  const flagged = { ...filter(attribute, ["Y"]), "dates.from": dayAfter("2023-01-01", round) };
  return [
    products,
    { ...products, group: round % 2 ? "customer" : attribute },
    customers,
    flagged,
    { ...flagged, "lag.unit": round % 2 ? "hours" : "working_days" },
  ];
}

/**
 * @param {Milepost} tab
 * @param {string} name
 * @param {View[]} views
 */
async function timesOn(tab, name, views) {
  await tab.show({ tab: name, ...filter("product", halfOf(PRODUCTS)) });
  const times = [];
  for (const view of views) times.push(await tab.show({ tab: name, ...view }));
  return times;
}

/** @type {Promise<{ time: number, products: string[], results: import("../figures.js").Results }>} */
let requery;

/** @param {Lab} lab */
function duckDbRequery(lab) {
  return (requery ??= inTab(lab.duckDb(), async (tab) => {
    await tab.load(extract(lab.orders));
    const filters = Array.from({ length: lab.repeats }, () => halfOf(PRODUCTS));
    const time = await lab.median((turn) => tab.requery(filters[turn]));
    return { time, products: filters[lab.repeats - 1], results: await tab.results() };
  }));
}

/**
 * @param {string} work
 * @param {(lab: Lab, round: number) => View[]} viewsOf
 * @param {string[]} tabs
 * @returns {import("../run.js").Row}
 */
const changing = (work, viewsOf, tabs = TABS) =>
  async function* (lab) {
    const theirs = await duckDbRequery(lab);
    yield* await inTab(lab.milepost(), async (tab) => {
      await tab.load(extract(lab.orders));
      const figures = [];
      for (const [index, name] of tabs.entries()) {
        const rounds = Array.from({ length: lab.repeats }, (_, turn) =>
          viewsOf(lab, index * lab.repeats + turn),
        );
        const times = await timesOn(tab, name, rounds.flat());
        const figure = race(
          `${work}, ${name} tab, p95`,
          percentile(times, 0.95),
          "DuckDB-Wasm",
          theirs.time,
        );
        figures.push({ ...figure, ours: `${figure.ours} (median ${duration(median(times))})` });
      }
      await tab.show(filter("product", theirs.products));
      assertAgree(await tab.results(), theirs.results);
      return figures;
    });
  };

const SORTS = ["order_amount", "order_date", "product_code", "customer_number", "receive_date"];

/**
 * A new as-of date learns and backtests afresh. A new filter only dates its lines again.
 * @type {import("../run.js").Row}
 */
async function* forecast(lab) {
  yield* await inTab(lab.milepost(), async (tab) => {
    await tab.load(extract(lab.orders));
    const first = await tab.forecast({});
    const filtered = await lab.median(() => tab.forecast(filter("product", halfOf(PRODUCTS))));
    const dated = await lab.median((turn) =>
      tab.forecast({ as_of: dayAfter("2025-12-30", -turn) }),
    );
    return [
      { work: "forecast, the first", ours: duration(first) },
      { work: "forecast, new as-of date", ours: duration(dated) },
      { work: "forecast, new filter", ours: duration(filtered) },
    ];
  });
}

/**
 * The Balances tab with a budget for each product and month, and then with a ledger too.
 * @type {import("../run.js").Row}
 */
async function* statements(lab) {
  const months = Array.from({ length: 36 }, (_, at) =>
    new Date(Date.UTC(2023, at)).toISOString().slice(0, 7),
  );
  const ofMonth = (/** @type {string} */ month) =>
    Array.from({ length: PRODUCTS }, (_, at) => `${month},${at + 1},${20_000 + at}`);
  const files = {
    "a budget": table("budget.csv", ["month,product_code,budget", ...months.flatMap(ofMonth)]),
    "a budget and a ledger": table("ledger.csv", [
      "month,amount",
      ...months.map((month) => `${month},50000000`),
    ]),
  };
  yield* await inTab(lab.milepost(), async (tab) => {
    await tab.load(extract(lab.orders));
    const figures = [];
    for (const [index, [name, file]] of Object.entries(files).entries()) {
      await tab.load(file);
      const time = await lab.median((turn) =>
        tab.show({ tab: "balances", as_of: dayAfter("2025-12-30", -index * lab.repeats - turn) }),
      );
      await tab.page
        .getByText(["Sales against the budget", "to the ledger"][index])
        .first()
        .waitFor();
      figures.push({ work: `balances with ${name}, new as-of date`, ours: duration(time) });
    }
    return figures;
  });
}

export const queries = {
  forecast,
  statements,
  filters: changing("filter, group or unit", changes),
  "as-of": changing("as-of date", (_, round) =>
    [0, 1, 2, 3].map((step) => ({ as_of: dayAfter("2025-12-30", -(round * 4 + step)) })),
  ),
  sort: changing(
    "sort",
    (_, round) =>
      SORTS.map((sort) => ({ "lines.sort": sort, "lines.descending": round % 2 === 0 })),
    ["orders"],
  ),
  search: changing(
    "search",
    (_, round) =>
      ["", "7", "73", "731"].map((more) => ({ "lines.search": `"${round + 1}${more}"` })),
    ["orders"],
  ),
};
