// tests/web/run sets SITE, the folder to serve, and BLUEBENCH, the command to hold the pages to.
// With NATIVE_JOBS, the benchmark runs in place of the tests.

import { defineConfig } from "@playwright/test";
import { chromium, firefox } from "./tests/browser";

export default defineConfig({
  testDir: process.env.NATIVE_JOBS ? "benchmark" : "tests",
  outputDir: "../build-web/test-results",
  reporter: "list",
  workers: 1,
  // These only end a test that hangs. WebGL runs in software, perhaps on a busy machine.
  timeout: 900_000,
  expect: { timeout: 180_000 },
  use: { viewport: { width: 720, height: 460 }, actionTimeout: 180_000 },
  projects: [
    { name: "chromium", testIgnore: "firefox.spec.ts", use: { launchOptions: chromium } },
    {
      name: "firefox",
      testMatch: "firefox.spec.ts",
      // This channel drives a stock Firefox, through WebDriver BiDi.
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefox },
    },
  ],
  webServer: {
    command: 'python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$SITE"',
    wait: { stdout: /port (?<site_port>\d+)/ },
    stderr: "ignore",
    timeout: 180_000,
  },
});
