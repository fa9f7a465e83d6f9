import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tools/chromium.js";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.{js,ts}",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // These only end a hang. Speed is for the benchmarks to judge.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: launchOptions(),
    locale: "en-GB",
    timezoneId: "UTC",
    viewport: { width: 1440, height: 900 },
    // It would fetch every reader in the background. The tests of offline use allow it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});
