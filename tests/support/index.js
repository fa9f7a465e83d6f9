// Import `test` and `expect` from here, so that every test runs under the guard.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { serveFolder } from "../../tools/static-server.js";
import { App } from "./app.js";
import { Guard } from "./guard.js";

export { comparable, csvRows } from "./tables.js";
export { expect };

export const SITE = process.env.MILEPOST_SITE ?? "dist";
export const TOOL = process.env.MILEPOST_CLI ?? "target/debug/milepost";
export const CASES = fileURLToPath(new URL("../cases", import.meta.url));

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    if (!existsSync(join(SITE, "site.json")))
      throw new Error(`${SITE} holds no site. Run ./dev browser.`);
    const server = await serveFolder(SITE, { base: "/reports/milepost/" });
    await use(server);
    server.close();
  },
  guard: [
    async ({ context, server }, use) => {
      const guard = new Guard();
      await guard.watch(context, server.url);
      await use(guard);
      expect(guard.faults).toEqual([]);
    },
    { auto: true },
  ],
  /** The site, opened and empty. */
  app: async ({ page, server }, use) => {
    const app = new App(page, server.url);
    await app.open();
    await use(app);
  },
});

/** The input files of a worked case such as `rules/five-milestones`. */
export function caseFiles(name) {
  const folder = join(CASES, name, "in");
  return readdirSync(folder)
    .sort()
    .map((file) => join(folder, file));
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`),
  ).toEqual([]);
}
