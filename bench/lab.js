import { chromium } from "@playwright/test";

import { launchOptions } from "../tools/chromium.js";
import { serveFolder } from "../tools/static-server.js";
import { DuckDb } from "./duckdb.js";
import { median } from "./figures.js";
import { Milepost } from "./milepost.js";

/** @typedef {import("../tools/static-server.js").StaticServer} StaticServer */
/** @typedef {{ time: number, results: import("./figures.js").Results }} Outcome */

/** @typedef {["milepost" | "duckDb", string, ...string[]]} Load After the file come more for Milepost, or its shape for DuckDB. */

export const SITE = process.env.MILEPOST_SITE ?? "dist";

/**
 * @template {{ close(): Promise<void> }} Tab
 * @template T
 * @param {Promise<Tab>} opening
 * @param {(tab: Tab) => Promise<T>} work
 */
export async function inTab(opening, work) {
  const tab = await opening;
  try {
    return await work(tab);
  } finally {
    await tab.close();
  }
}

/** One Chromium, in which each run gets a new tab and only one tab works at a time. */
export class Lab {
  /** @type {Record<string, import("./figures.js").Results>} */
  #results = {};

  /**
   * @param {import("@playwright/test").Browser} browser
   * @param {{ site: StaticServer, checkout: StaticServer }} servers
   * @param {{ orders: number, repeats: number }} size
   */
  constructor(browser, { site, checkout }, { orders, repeats }) {
    this.browser = browser;
    this.site = site;
    this.checkout = checkout;
    this.orders = orders;
    this.repeats = repeats;
  }

  static async start({ orders = 0, repeats = 1 } = {}) {
    const servers = { site: await serveFolder(SITE), checkout: await serveFolder(".") };
    return new Lab(await chromium.launch(launchOptions()), servers, { orders, repeats });
  }

  async close() {
    await this.browser.close();
    this.site.close();
    this.checkout.close();
  }

  milepost() {
    return Milepost.open(this.browser, this.site.url);
  }

  duckDb() {
    return DuckDb.open(this.browser, this.checkout.url);
  }

  /** @param {(turn: number) => Promise<number>} run */
  async median(run) {
    const times = [];
    for (let turn = 0; turn < this.repeats; turn++) times.push(await run(turn));
    return median(times);
  }

  /**
   * For each load, its median time and what came of it. They take turns, so that a machine whose
   * speed drifts treats them alike.
   * @param {Load[]} loads
   * @returns {Promise<Outcome[]>}
   */
  async load(...loads) {
    const times = loads.map(() => /** @type {number[]} */ ([]));
    for (let turn = 0; turn < this.repeats; turn++)
      for (const [index, load] of loads.entries()) times[index].push(await this.#once(load));
    return loads.map((load, index) => ({
      time: median(times[index]),
      results: this.#results[load.join()],
    }));
  }

  /** @param {Load} load */
  #once(load) {
    const [product, file, ...more] = load;
    return inTab(
      /** @type {Promise<Pick<Milepost, "load" | "results" | "close">>} */ (this[product]()),
      async (tab) => {
        const time = await tab.load(file, ...more);
        this.#results[load.join()] ??= await tab.results();
        return time;
      },
    );
  }
}
