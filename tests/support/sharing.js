import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import { expect } from "@playwright/test";
import { unzipSync } from "fflate";

/** @typedef {import("@playwright/test").Page} Page */

/** Opens a way of the Share menu, and returns its dialog. */
export async function openShare(page, way) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByRole("button", { name: way }).click();
  return page.getByRole("dialog");
}

/** Presses an open dialog's button, closes the dialog, and returns what was downloaded. */
export async function downloadFrom(page, button) {
  const dialog = page.getByRole("dialog");
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 0 }),
    dialog.getByRole("button", { name: button }).click(),
  ]);
  await dialog.getByRole("button", { name: "Close" }).click();
  return readFile(await download.path());
}

export async function shared(page, way, button) {
  await openShare(page, way);
  return downloadFrom(page, button);
}

/** Opens a file from disk in a context of its own, where no request is expected but for the file. */
export async function openFromDisk(browser, path, content) {
  writeFileSync(path, content);
  const page = await (await browser.newContext({ offline: true })).newPage();
  const faults = [];
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  return { page, faults };
}

export async function expectKept(page) {
  await expect(page.getByText("Kept in this browser", { exact: true })).toBeVisible();
}

export async function keep(page) {
  await page.getByRole("button", { name: "Keep in this browser" }).click();
  await expectKept(page);
}

/** The four exports as text. */
export async function tables(app, names = ["snapshot", "balances", "lags", "problems"]) {
  const texts = [];
  for (const name of names) texts.push(String(await app.exported(name)));
  await app.page.keyboard.press("Escape");
  return texts;
}

/**
 * Goes ahead in the dialog that asks before something is destroyed.
 * @param {Page} page
 * @param {string} name
 */
export async function confirm(page, name) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

/** @param {Page} page */
export async function erase(page) {
  await page.getByRole("button", { name: "Erase" }).click();
  await confirm(page, "Erase");
}

/**
 * The link that the Share menu gives.
 * @param {Page} page
 */
export async function linkTo(page) {
  const dialog = await openShare(page, "Link to this view");
  const link = await dialog.getByRole("textbox").inputValue();
  await dialog.getByRole("button", { name: "Close" }).click();
  return link;
}

/**
 * @param {string} folder
 * @param {Uint8Array} zip
 */
export function unzipInto(folder, zip) {
  for (const [path, content] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
