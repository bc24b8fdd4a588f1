// A call is a thing with an identity, and the console tells the truth about it.

import { expect } from "@playwright/test";

import { test } from "./club.js";

/**
 * @param {import("./club.js").Person} caller
 * @param {string} rule
 * @param {Record<string, string>} options by their labels
 */
async function decree(caller, rule, options = {}) {
  const calls = caller.page.locator(".standing");
  const before = await calls.count();
  await caller.choose("Rule", rule);
  for (const [label, value] of Object.entries(options)) {
    const field = caller.page.getByLabel(label, { exact: true });
    const isList = await field.evaluate((it) => it instanceof HTMLSelectElement);
    await (isList ? field.selectOption(value) : field.fill(value));
  }
  await caller.press("Decree");
  await expect(calls).toHaveCount(before + 1);
  return calls.first();
}

test("a rule's options are set in its form, and told on every screen", async ({ club }) => {
  const [black] = await club.seat({ new: "jokergo size=5 black=A1,C3" }, "black");
  const [caller, projector] = [await club.organiser("/console"), await club.project()];
  const headline = projector.page.getByRole("region", { name: "In force" });
  await expect(await decree(caller, "clear-lines")).toContainText("It changed nothing at table 1");
  await expect(headline).toContainText("Which line, where the edge is 1: 10");

  const call = await decree(caller, "clear-lines", { Line: "1" });
  await black.sees("black", ["C3"]);
  await expect(call.locator(".answers")).toHaveText("Done at 1 table");
  for (const screen of [call, headline, black.rules]) {
    await expect(screen).toContainText(/Which line, where the edge is 1: 1\b/);
  }

  await decree(caller, "wrong-colour", { Who: "black" });
  const forWhite = await decree(caller, "wrong-colour", { Who: "white" });
  await expect(black.rules).toContainText("Whose next stone it is: white");
  await forWhite.getByRole("button", { name: "End it" }).click();
  await expect(black.rules).not.toContainText("Whose next stone it is: white");
  await black.play("D4");
  await black.sees("white", ["D4"]);
  await expect(caller.page.getByLabel(/^Wrong/).locator(".answers")).toHaveText("Done at 1 table");
});

test("rules of one title stay apart, and one that fails shows on the console", async ({ club }) => {
  const store = (/** @type {string} */ name, /** @type {string} */ hook) =>
    club.store(`rule/${name}`, `//! My rule\n//!\n//! It is the ${name}.\n\n${hook}`);
  await store("first", 'fn permit(game) { game.forbid("A1", "it is taboo"); }');
  await store("second", 'fn after_move(game) { if game.option("komi") == 3 { throw "no tea"; } }');
  const [black] = await club.seat({ new: "jokergo size=5 komi=3" }, "black");
  const caller = await club.organiser("/console");
  await expect(caller.page.getByRole("option", { name: "My rule (first)" })).toBeAttached();
  await decree(caller, "first");
  const second = await decree(caller, "second");
  await expect(black.rules.getByText("My rule")).toHaveCount(2);
  await expect(black.page.locator("pre.problem")).toContainText("no tea");
  await expect(second).toContainText(/The script failed at table 1.*no tea/s);
  await second.getByRole("button", { name: "End it" }).click();
  await expect(black.rules).not.toContainText("It is the second");
  await expect(black.rules).toContainText("It is the first");
  await black.play("C3");
  await black.sees("black", ["C3"]);

  await club.store("rule/first?replace=true", "//! Another rule");
  await expect(caller.page.getByLabel("My rule")).toContainText("The rule has been edited since");
  const [late] = await club.seat({ new: "jokergo size=5" }, "black");
  await expect(late.rules).toContainText("It is the first");
});

test("the projector shows every call that stands, and the boards too", async ({ club }) => {
  await club.seat({ new: "jokergo size=9" }, "black");
  const rules = ["atom", "keima", "toroidal", "drift", "gravity", "wrong-colour", "capture"];
  for (const rule of rules) await club.organise("room/calls", { rule, minutes: 5 });
  const { page } = await club.project();
  const calls = page.getByRole("region", { name: "In force" }).locator("h1, .call");
  await expect(calls).toHaveCount(rules.length);
  for (const call of await calls.all()) await expect(call).toBeInViewport({ ratio: 1 });
  await expect(page.getByLabel("Table 1").locator(".board")).toBeInViewport({ ratio: 1 });
  await club.organise("room/calls", { text: "Tea is ready" });
  await expect(page.getByText(/And \d more, shown in turn/)).toBeVisible();
});
