// The editor, what is said of a rule, and that nothing typed is lost.

import { createRequire } from "node:module";

import { expect } from "@playwright/test";

import { test } from "../club.js";
import { Author } from "./author.js";

const AXE = createRequire(import.meta.url)("axe-core").source;

/** @param {import("@playwright/test").Page} page */
async function audit(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate("axe.run({ runOnly: ['wcag2a', 'wcag2aa'] })");
  expect(violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`))).toEqual([]);
}

test("the editor completes, explains, marks an error, and inserts a recipe", async ({ club }) => {
  const author = new Author(await club.organiser());
  const { page, script } = author;
  await author.start("A script", "Mine");
  await expect(author.live).toContainText("plays as plain go");
  await script.press("Control+A");
  await script.press("Backspace");
  await page.keyboard.insertText(
    'fn permit(game) {\n    game.forbid(game.played.neighbors, "too near");\n}\n');
  await expect(author.verdict).toContainText("did you mean points.neighbours? Line 2");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("neighbors");
  await author.press("Offer to the club");
  await expect(page.getByRole("dialog")).toContainText("neighbors");
  await author.press("Close");

  await page.locator(".cm-lintRange-error").dblclick();
  await page.keyboard.type("neighb");
  await page.getByRole("option", { name: "neighbours" }).click();
  await author.runs();
  await script.getByText("permit").hover({ position: { x: 50, y: 8 } });
  await expect(page.getByRole("tooltip")).toContainText("Bars points to the colour to move");

  await author.press("Guide");
  await page.getByText("Bar some points", { exact: true }).click();
  await author.press("Insert into my script");
  await expect(page.getByRole("region", { name: "Barred points" })).toContainText("3-3 points");
  await expect(script).toHaveText(/^fn permit\(game\) \{ .*too near.*3-3 points[^{]*\}$/);
  await author.press("Bot's move");
  await expect(author.live.locator(".status")).toHaveText("White to act");
  await audit(page);

  await page.getByText("Opponent, board size and options").click();
  await author.pick("The bot plays", "White");
  await expect(author.live.locator(".status")).toHaveText("Black to act");
  await author.press("Try it on phones");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("mine");
});

test("a rule is explained in words and pictures, and travels as a file", async ({ club }) => {
  const author = new Author(await club.organiser());
  const { page } = author;
  await author.start("A rule", "Sudden");
  await author.pick("Add an idea", "The first capture wins");
  await author.pick("Board", "5×5");
  await author.runs();
  await author.press("Keep as a test");
  await author.press("What does my rule do?");
  const answer = (/** @type {string} */ name) => page.getByRole("region", { name });
  await expect(answer("Does it work?")).toContainText("No fault was found");
  await expect(answer("How does it differ from go?").locator(".board")).toHaveCount(3);
  await expect(answer("Do games end?")).toContainText("Yes.", { timeout: 60_000 });
  await expect(answer("Does it ever come into play?")).toContainText("Yes");
  await author.press("Form");
  await audit(page);

  await author.press("Save as a file");
  const saved = page.waitForEvent("download");
  await author.press("Save sudden.zip");
  await club.store("rule/sudden", "//! Ours");
  await author.press("Studio");
  await page.getByLabel("Load a file").setInputFiles(await (await saved).path());
  const item = page.getByRole("checkbox", { name: /Rule: sudden, with 1 test.*another of this/ });
  await expect(item).not.toBeChecked();
  await item.check();
  await author.press("Load");
  await expect(page.getByText("1 draft put away")).toBeVisible();
  expect((await club.organise("rules/sudden")).text).toContain("game.win");
});

test("what is typed outlasts an outage, a hand's edit and an opened example", async ({ club }) => {
  const author = new Author(await club.organiser());
  const { page, script } = author;
  await author.start("A rule", "Mine");
  await author.pick("Add an idea", "A capture earns another move");
  await expect(page.getByRole("status")).toHaveText("Saved");
  await page.route(/api\/drafts/, (request) => request.abort());
  await script.press("Control+End");
  await page.keyboard.insertText("// My own note");
  await expect(page.getByText("no form can hold it")).toBeVisible();
  await expect(page.getByRole("status")).toContainText("Kept on this device only");
  await page.goto(new URL("/rules", page.url()).href);
  await page.unroute(/api\/drafts/);

  await page.goto(new URL("/studio?rule=atom", page.url()).href);
  await expect(script).toContainText("My atom");
  await club.restart();
  await author.press("Studio");
  await author.press("Mine");
  await expect(script).toContainText("My own note");
  await author.press("Versions");
  await author.press("Bring this one back");
  await author.press("Form");
  await expect(page.getByRole("listitem", { name: "Sentence 1" })).toContainText("move again");
});
