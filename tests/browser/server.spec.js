// The server, as its organiser meets it in the pages.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { startServer } from "../../scripts/club-server.js";
import { HENKA, test } from "./club.js";

test("a backup from the Venue page opens as the club, unless it is cut short", async ({ club }) => {
  const [black] = await club.seat({ new: "go size=5" }, "black");
  await black.play("C3");
  const organiser = await club.organiser("/venue");
  const saved = organiser.page.waitForEvent("download");
  await organiser.press("Save a backup");
  const whole = await (await saved).path();
  const [cut, data] = ["cut", "club"].map((name) => test.info().outputPath(name));
  writeFileSync(cut, readFileSync(whole).subarray(0, -100));
  const restore = (/** @type {string} */ file) =>
    spawnSync(HENKA, ["serve", "restore", file, "--data", data], { encoding: "utf8" });
  expect(restore(cut).stderr).toContain("is cut short");
  expect(restore(whole).status).toBe(0);

  const restored = await startServer(HENKA, data);
  const { pathname, hash } = new URL(black.page.url());
  const again = await club.visit(restored.url + pathname + hash);
  await again.sees("black", ["C3"]).finally(restored.kill);
});
