import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

import { expect, SITE, test } from "./support/index.js";

test("the site starts under a sub-path, with a strict policy", async ({ app, page }) => {
  await app.waitFor("empty");
  const policy = await page
    .locator("meta[http-equiv=Content-Security-Policy]")
    .getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-|\*|https?:/);
});

test("the manifest lists what is served, with workers in a hashed folder", async ({
  app,
  server,
}) => {
  const { files } = JSON.parse(readFileSync(join(SITE, "site.json"), "utf8"));
  for (const { path, bytes } of files) expect(statSync(join(SITE, path)).size).toBe(bytes);

  const folder = await app.page.locator("meta[name=milepost-workers]").getAttribute("content");
  expect(folder).toMatch(/^\.\/workers-[0-9a-f]{16}\/$/);
  const loaders = ["core", "arrow", "columnar", "workbook"].map(
    (name) => `${folder.slice(2)}${name}-worker_loader.js`,
  );
  expect(files.map((file) => file.path)).toEqual(
    expect.arrayContaining([...server.served, ...loaders]),
  );
});

const OLD_BROWSERS = {
  "no SIMD": [() => (WebAssembly.validate = () => false), /Safari 16.4, or any later/],
  "no :has()": [() => (CSS.supports = (test) => !test.includes(":has")), /Firefox 121/],
  "WebAssembly turned off": [() => delete globalThis.WebAssembly, /Lockdown Mode/],
};

for (const [lack, [makeOld, advice]] of Object.entries(OLD_BROWSERS)) {
  test(`a browser with ${lack} is told what it needs`, async ({ page, server, guard }) => {
    guard.expectErrors(/WebAssembly/);
    await page.addInitScript(makeOld);
    await page.goto(server.url, { waitUntil: "networkidle" });
    await expect(page.getByRole("heading")).toHaveText("Milepost can't run in this browser");
    await expect(page.getByRole("main")).toContainText(advice);
    await expect(page.locator("body")).toHaveAttribute("data-state", "failed");
  });
}
