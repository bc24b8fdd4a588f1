import { defineConfig } from "@playwright/test";

import { findChromium } from "../../scripts/club-server.js";

const touch = { hasTouch: true, isMobile: true };

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: { actionTimeout: 30_000, launchOptions: { executablePath: findChromium() } },
  projects: [
    {
      name: "phone",
      use: { viewport: { width: 390, height: 760 }, ...touch },
      testIgnore: ["engines/*", "studio/*"],
    },
    // An evening is run from phones, and has a projector's screen of its own.
    {
      name: "desktop",
      use: { viewport: { width: 1280, height: 800 } },
      testMatch: ["games.*", "table.*", "studio/*.spec.js"],
    },
    { name: "engines", testMatch: "engines/*.spec.js" },
  ],
});
