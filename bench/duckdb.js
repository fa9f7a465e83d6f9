import { readFileSync } from "node:fs";

import { cache } from "./programs.js";

/** @typedef {import("./duckdb-page.js").Peer} Peer */

const REFERENCE = readFileSync("bench/reference.sql", "utf8");
const AFTER_SNAPSHOT = REFERENCE.slice(REFERENCE.indexOf("CREATE OR REPLACE TABLE balances"));

/** @typedef {"events" | "milestones" | "shop"} Shape */

/**
 * All of DuckDB's work on a file. Keys that are all digits are left to become integers, which is
 * its quickest way.
 * @param {Shape} shape
 */
function script(shape) {
  // Left to itself it would move the shop's times to UTC, and so some orders to another day.
  const types =
    shape === "shop"
      ? "'Created at': 'VARCHAR', 'Paid at': 'VARCHAR', 'Fulfilled at': 'VARCHAR'"
      : "'order_amount': 'DECIMAL(18,4)'";
  const tables =
    shape === "events"
      ? REFERENCE
      : readFileSync(`bench/reference_${shape}.sql`, "utf8") + AFTER_SNAPSHOT;
  return `CREATE TABLE settings AS SELECT NULL::DATE AS as_of, 1 AS year_start;
    CREATE VIEW events AS FROM read_csv('extract.csv', types = {${types}});
    ${tables}`;
}

/** DuckDB-Wasm in a tab of its own. Its start-up is never timed. */
export class DuckDb {
  /**
   * @param {import("@playwright/test").Page} page
   * @param {import("@playwright/test").JSHandle<Peer>} peer
   */
  constructor(page, peer) {
    this.page = page;
    this.peer = peer;
  }

  /**
   * @param {import("@playwright/test").Browser} browser
   * @param {string} checkout The address at which this checkout is served.
   */
  static async open(browser, checkout) {
    const page = await browser.newPage();
    await page.goto(`${checkout}bench/duckdb.html`);
    const peer = () => /** @type {Peer} */ (Reflect.get(window, "peer"));
    return new DuckDb(page, await page.waitForFunction(peer));
  }

  /** @param {string} sql */
  #time(sql) {
    return this.peer.evaluate((peer, sql) => peer.time(sql), sql);
  }

  /**
   * @param {string} csv
   * @param {string} shape A {@link Shape}.
   */
  async load(csv, shape = "events") {
    cache(csv);
    await this.page.setInputFiles("input", csv);
    await this.peer.evaluate((peer) => peer.registerFile());
    return this.#time(script(/** @type {Shape} */ (shape)));
  }

  /**
   * Times the lags and balances again, for these products of the loaded snapshot.
   * @param {string[]} products Whole numbers.
   */
  requery(products) {
    const lines = `(FROM snapshot WHERE product_code IN (${products}))`;
    // The months run to the latest event of any line, as they do in Milepost.
    return this.#time(
      AFTER_SNAPSHOT.replace(/(?<!last_event_date\) )FROM snapshot/g, `FROM ${lines}`),
    );
  }

  /** @returns {Promise<import("./figures.js").Results>} */
  results() {
    return this.peer.evaluate(async (peer) => ({
      balances: await peer.rows("balances"),
      lags: await peer.rows("lags"),
    }));
  }

  close() {
    return this.page.close();
  }
}
