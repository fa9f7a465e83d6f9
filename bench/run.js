// ./dev bench. Prints a Markdown table, a line at a time.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";

import { count } from "./figures.js";
import { inTab, Lab } from "./lab.js";
import { causes } from "./rows/causes.js";
import { costs } from "./rows/costs.js";
import { growth } from "./rows/growth.js";
import { loads } from "./rows/loads.js";
import { paths } from "./rows/paths.js";
import { queries } from "./rows/queries.js";

/** @typedef {(lab: Lab) => AsyncGenerator<import("./figures.js").Figure>} Row */

const { "ten-times": slowest, ...otherLoads } = loads;
/** @type {Record<string, Row>} */
const ROWS = {
  ...otherLoads,
  ...growth,
  ...queries,
  causes,
  paths,
  ...costs,
  "ten-times": slowest,
};

const USAGE = `Usage: ./dev bench [ROW...] [--repeats 5] [--orders 1000000] [--no-build]
       ./dev bench --check EXTRACT.csv [--no-build]

Rows (all, if none is named): ${Object.keys(ROWS).join(" ")}

  --repeats N   runs behind each median
  --orders N    the size of the main extract; the others follow from it
  --no-build    use the site and the tool that are already built
  --check FILE  time nothing; compare the page's downloads for a CSV with reference.sql`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      repeats: { type: "string", default: "5" },
      orders: { type: "string", default: "1000000" },
      check: { type: "string" },
      "no-build": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const [repeats, orders] = [Number(values.repeats), Number(values.orders)];
  const isCount = (/** @type {number} */ number) => Number.isInteger(number) && number > 0;
  if (
    values.help ||
    ![repeats, orders].every(isCount) ||
    positionals.some((name) => !Object.hasOwn(ROWS, name))
  ) {
    console.log(USAGE);
    process.exit(values.help ? 0 : 2);
  }
  return {
    repeats,
    orders,
    check: values.check,
    rows: positionals.length ? positionals : Object.keys(ROWS),
  };
}

/**
 * @param {Lab} lab
 * @param {string[]} rows
 */
async function printTable(lab, rows) {
  console.log(
    `Chromium ${lab.browser.version()}, ${availableParallelism()} threads of ${cpus()[0]?.model}.`,
  );
  console.log(`${count(lab.orders)} orders; medians of ${lab.repeats}.\n`);
  console.log("| Work | Milepost | Against | Ratio |\n|---|---|---|---|");
  for (const name of rows) {
    try {
      for await (const { work, ours, against = "", ratio = "" } of ROWS[name](lab)) {
        console.log(`| ${work} | ${ours} | ${against} | ${ratio} |`);
      }
    } catch (error) {
      console.log(`| ${name} | failed | | |`);
      console.error(error);
      process.exitCode = 1;
    }
  }
}

const { check, rows, ...size } = readOptions();
const lab = await Lab.start(size);
try {
  if (check) {
    await inTab(lab.milepost(), async (tab) => {
      await tab.load(check);
      process.stdout.write(await tab.checkDownloads(check, ["snapshot", "balances", "lags"]));
    });
  } else {
    await printTable(lab, rows);
  }
} finally {
  await lab.close();
}
