// What a load and its exports cost besides time.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { serveFolder } from "../../tools/static-server.js";
import { duration, megabytes } from "../figures.js";
import { inTab, SITE } from "../lab.js";
import { Milepost } from "../milepost.js";
import { extract } from "../programs.js";

const FORMATS = /** @type {const} */ (["csv", "arrow", "parquet", "xlsx"]);

/**
 * Runs first in the page and in every worker. Each reports its memory whenever it sends a message,
 * and the page keeps the largest sum over those that were alive together.
 */
function watchMemory() {
  const channel = new BroadcastChannel("memory");
  const { instantiateStreaming } = WebAssembly;
  /** @type {WebAssembly.Memory | undefined} */
  let memory;
  const own = () => memory?.buffer.byteLength ?? 0;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiateStreaming(...args);
    memory = /** @type {WebAssembly.Memory} */ (made.instance.exports.memory);
    return made;
  };
  self.Worker = class extends Worker {
    /**
     * @param {string | URL} url
     * @param {WorkerOptions} [options]
     */
    constructor(url, options) {
      const address = new URL(url, location.href);
      address.search = crypto.randomUUID();
      super(address, options);
      this.name = address.search;
    }

    terminate() {
      channel.postMessage([this.name, 0]);
      super.terminate();
    }
  };
  if (!("document" in self)) {
    const worker = /** @type {any} */ (self);
    const post = worker.postMessage.bind(self);
    worker.postMessage = (/** @type {unknown[]} */ ...args) => {
      channel.postMessage([location.search, own()]);
      post(...args);
    };
    return;
  }
  const sizes = new Map();
  const peak = { bytes: 0 };
  Object.assign(self, { peak });
  channel.onmessage = ({ data: [name, bytes] }) => {
    if (sizes.get(name) !== 0) sizes.set(name, bytes);
    peak.bytes = Math.max(
      peak.bytes,
      [...sizes.values()].reduce((sum, size) => sum + size, own()),
    );
  };
}

/**
 * The most that any tab's process has held, which covers buffers outside WebAssembly. Linux only.
 * @param {import("@playwright/test").Browser} browser
 */
async function peakOfProcess(browser) {
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type, id }) => type === "renderer" && existsSync(`/proc/${id}/status`))
    .map(({ id }) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0),
    );
  return Math.max(0, ...peaks) * 1024;
}

/** Browsers report only the tasks of 50 ms or more. */
function watchTasks() {
  /** @type {number[]} */
  const tasks = [];
  Object.assign(self, { tasks });
  new PerformanceObserver((list) =>
    tasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: "longtask" });
}

/** @param {Milepost} tab */
async function longestTaskSinceLast(tab) {
  await tab.page.waitForTimeout(200);
  const longest = await tab.page.evaluate(() =>
    Math.max(0, ...Reflect.get(self, "tasks").splice(0)),
  );
  return longest ? duration(longest) : "under 50 ms";
}

/** @type {Record<string, import("../run.js").Row>} */
export const costs = {
  async *memory(lab) {
    const server = await serveFolder(SITE);
    server.preludes.set("_loader.js", `(${watchMemory})();`);
    yield* await inTab(Milepost.open(lab.browser, server.url, watchMemory), async (tab) => {
      const idle = await peakOfProcess(lab.browser);
      await tab.load(extract(lab.orders));
      const wasm = await tab.page.evaluate(() => Reflect.get(self, "peak").bytes);
      const growth = (await peakOfProcess(lab.browser)) - idle;
      return [
        { work: "peak of all wasm memories", ours: megabytes(wasm) },
        {
          work: "peak growth of the tab's process",
          ours: idle ? megabytes(growth) : "not measured",
        },
      ];
    }).finally(server.close);
  },

  async *"main-thread"(lab) {
    yield* await inTab(Milepost.open(lab.browser, lab.site.url, watchTasks), async (tab) => {
      await longestTaskSinceLast(tab);
      await tab.load(extract(lab.orders));
      const loading = await longestTaskSinceLast(tab);
      await tab.export("snapshot");
      return [
        { work: "longest main-thread task, loading", ours: loading },
        { work: "longest main-thread task, exporting", ours: await longestTaskSinceLast(tab) },
      ];
    });
  },

  /** A tab for each format, as a private window holds its recent downloads in limited memory. */
  async *exports(lab) {
    for (const format of FORMATS) {
      const time = await inTab(lab.milepost(), async (tab) => {
        await tab.load(extract(lab.orders));
        return lab.median(() => tab.export("snapshot", format));
      });
      yield { work: `export the snapshot as ${format}`, ours: duration(time) };
    }
  },

  async *download(lab) {
    const gzipped = (/** @type {string} */ folder, /** @type {string[]} */ files) =>
      [...new Set(files)].reduce(
        (sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length,
        0,
      );
    lab.site.served.length = 0;
    await inTab(lab.milepost(), (tab) => tab.load(extract(Math.min(lab.orders, 20_000))));
    const peer = gzipped("node_modules/@duckdb/duckdb-wasm/dist", [
      "duckdb-eh.wasm",
      "duckdb-browser-eh.worker.js",
      "duckdb-browser.mjs",
    ]);
    yield {
      work: "gzipped download before a CSV's first chart",
      ours: megabytes(gzipped(SITE, lab.site.served)),
      against: `DuckDB-Wasm ${megabytes(peer)}`,
    };
  },
};
