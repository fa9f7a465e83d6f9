import { defineConfig } from "@playwright/test";

export default defineConfig({
  reporter: "list",
  outputDir: "../../test-results",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    // The channel is Mozilla's own build, driven by WebDriver BiDi.
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.FIREFOX },
    viewport: { width: 1440, height: 900 },
  },
});
