import { readFileSync } from "node:fs";

import { cache } from "./programs.js";

/** @typedef {import("./duckdb-page.js").Peer} Peer */

const REFERENCE = readFileSync("bench/reference.sql", "utf8");
const AFTER_SNAPSHOT = REFERENCE.slice(REFERENCE.indexOf("CREATE OR REPLACE TABLE balances"));
// Keys that are all digits are left to become integers, which is DuckDB's quickest way.
const SET_UP = `
  CREATE TABLE settings AS SELECT NULL::DATE AS as_of, 1 AS year_start;
  CREATE VIEW events AS FROM read_csv('extract.csv', types = {'order_amount': 'DECIMAL(18,4)'});`;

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

  /** @param {string} csv */
  async load(csv) {
    cache(csv);
    await this.page.setInputFiles("input", csv);
    await this.peer.evaluate((peer) => peer.registerFile());
    return this.#time(SET_UP + REFERENCE);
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
