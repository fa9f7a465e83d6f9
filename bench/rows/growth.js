// The same lines in many files, against few.
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { assertAgree, count, duration, median, megabytes } from "../figures.js";
import { inTab } from "../lab.js";
import { inScratchFolder, python, shape, shapeInFiles, TOOL } from "../programs.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {{ cpu: number, memory: number }} Usage In milliseconds and bytes. */

/** @param {string} folder */
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/**
 * What `milepost build` uses for each input. They take turns.
 * @param {Lab} lab
 * @param {string[]} inputs
 * @returns {Promise<Usage[]>}
 */
function usageOf(lab, inputs) {
  return inScratchFolder((out) => {
    /** @type {Usage[][]} */
    const turns = Array.from({ length: lab.repeats }, () =>
      inputs.map((input) => JSON.parse(python("usage.py", TOOL, "build", input, "--out", out))),
    );
    return inputs.map((_, at) => ({
      cpu: median(turns.map((turn) => turn[at].cpu)),
      memory: median(turns.map((turn) => turn[at].memory)),
    }));
  });
}

/**
 * @param {string} work
 * @param {string} peer
 * @param {Usage[]} usages Its own, and the peer's.
 */
function beside(work, peer, [own, other]) {
  const text = (/** @type {Usage} */ { cpu, memory }) => `${duration(cpu)}, ${megabytes(memory)}`;
  const [cpu, memory] = [own.cpu / other.cpu, own.memory / other.memory];
  return {
    work,
    ours: text(own),
    against: `${peer} ${text(other)}`,
    ratio: `${cpu.toFixed(1)}× the CPU, ${memory.toFixed(1)}× the memory`,
  };
}

/** @type {Record<string, import("../run.js").Row>} */
export const growth = {
  async *"shop-days"(lab) {
    const lines = Math.ceil(lab.orders * 0.3);
    const [days, one] = [shapeInFiles("shop", lines, 300), shape("shop", lines)];
    const work = `${count(lines)} shop lines in 300 files`;
    yield beside(`${work}, the tool`, "in one", await usageOf(lab, [days, one]));

    const [first, ...rest] = filesIn(days);
    const [many, single] = await lab.load(["milepost", first, ...rest], ["milepost", one]);
    assertAgree(many.results, single.results);
    yield {
      work: `${work}, the page`,
      ours: duration(many.time),
      against: `in one ${duration(single.time)}`,
      ratio: `${(many.time / single.time).toFixed(1)}× the time`,
    };
  },

  async *parts(lab) {
    const folders = [3000, 300].map((parts) => {
      const lines = Math.ceil((lab.orders * parts * 3) / 10_000);
      return shapeInFiles("items", lines, parts, "orders/batch={}/part-00000.csv");
    });
    yield beside("3,000 parts, the tool", "300 such parts", await usageOf(lab, folders));
  },

  async *"data-tab"(lab) {
    const lines = Math.ceil(lab.orders / 10);
    const shown = (/** @type {string[]} */ files) =>
      inTab(lab.milepost(), async (tab) => {
        await tab.load(...files);
        const time = await tab.show({ tab: "data" });
        const elements = await tab.page.locator("body *").count();
        return `${duration(time)}, ${count(elements)} elements`;
      });
    yield {
      work: "opening the Data tab with 1,095 files",
      ours: await shown(filesIn(shapeInFiles("shop", lines, 1095))),
      against: `with one ${await shown([shape("shop", lines)])}`,
    };
  },
};
