// Whole games, played through the pages alone.

import { expect } from "@playwright/test";

import { test } from "./club.js";

test("four browsers play phantom rengo, and replay it as a seat knew it", async ({ club }) => {
  const seats = ["black1", "white1", "black2", "white2"];
  const players = await club.seat({ new: "phantom-rengo size=5 komi=0.5" }, ...seats);
  const [black1, white1, black2, white2] = players;
  await black1.play("A2");
  await white1.play("A1");
  await expect(black2.log).toContainText("White");
  await black2.sees("black", []);
  await black2.play("A2");
  await expect(white2.log).toContainText("a black stone is there");
  await white2.sees("black", ["A2"]);
  await black2.play("B1");
  await expect(white1.log).toContainText("captures 1 stone at A1");
  await white1.sees("white", []);
  await white1.sees("black", ["A2"]);
  await white2.play("E5");
  await black1.say("Pass");
  await white1.say("Pass");
  await black1.sees("white", ["E5"]);
  for (const player of players) await player.say("Agree");
  // Black has two stones and the corner; White has one stone and the komi.
  for (const player of players) await expect(player.status).toHaveText(/Black wins.*3.*1\.5/);

  await black1.press("Replay");
  await black1.page.getByLabel("Moment of the game").fill("2");
  await black1.sees("white", ["A1"]);
  await black1.page.getByLabel("As known to").selectOption("black2");
  await black1.sees("white", []);
});

test("in bughouse a captured chain is turned and dropped by the partner", async ({ club }) => {
  const order = { new: "bughouse size=5 komi=0 white=A1,B1 black=A2,B2" };
  const players = await club.seat(order, "black1", "white1", "black2", "white2");
  const [black1, white1, black2, white2] = players;
  await black1.play("C1");
  await black2.play("E5");
  await white1.play("E5");
  await white2.press("Drop");
  await expect(white2.page.getByRole("button", { name: "2 stones, 1 by 2" })).toBeVisible();
  await white2.press("Turn");
  await white2.play("D3");
  await white2.sees("white", ["A1", "B1", "C3", "D3"]);
  for (const player of [black1, black2, white1, white2]) await player.say("Pass");
  for (const player of players) await player.say("Agree");
  // Team a has 3 stones and 2 points on board 1 and 4 stones on board 2; team b has 1 and 3 stones.
  await expect(white1.status).toHaveText(/Team A wins.*9.*4/);
});

test("the organiser sets up a round board, and two people take its seats", async ({ club }) => {
  const organiser = await club.organiser();
  await organiser.press("Rules");
  await organiser.press(/^Round go/);
  await organiser.press("Set up a game");
  await organiser.page.getByLabel("Rings").fill("3");
  await organiser.page.getByLabel("Komi").fill("0.5");
  await organiser.page.getByRole("combobox", { name: "Clock" }).selectOption("fischer");
  await organiser.press("Create the game");
  await expect(organiser.page.getByAltText("QR code: Black")).toHaveAttribute("src", /^data:/);

  const [black, white] = [await club.visit("/"), await club.visit("/")];
  const markup = "<img src=x onerror=alert(1)>";
  for (const { person, seat, name } of [
    { person: black, seat: "Black", name: markup },
    { person: white, seat: "White", name: "Ben" },
  ]) {
    await person.press(`Sit down as ${seat}`);
    await person.page.getByLabel("Your name").fill(name);
    await person.press("Sit down");
  }
  await expect(white.status).toHaveText(`Waiting for ${markup}`);
  await black.play("B1");
  await expect(white.page.getByRole("timer").first()).toHaveText(/\d:\d\d\+10s/);
  await white.play("C5");
  await black.say("Pass");
  await white.say("Pass");
  await expect(black.status).toContainText("Mark the dead stones");
  await black.touch("C5");
  await expect(white.board.locator(".stone.dead")).toHaveCount(1);
  await black.say("Agree");
  await white.say("Agree");
  await expect(white.status).toHaveText(/Black wins.*27.*0\.5/);
  const saved = organiser.page.waitForEvent("download");
  await organiser.press("Save record");
  expect((await saved).suggestedFilename()).toMatch(/\.henka$/);
});

const SCRIPT = `//! Toll <b>go</b>
//!
//! A player may pay points in place of a move.

fn define(rule) {
    rule.prefer("size", 3);
    rule.prefer("komi", 0);
    rule.verb("pay", [WHOLE], "Pay a toll");
}

fn offer(game, seat) { seat.may("pay", 1..=20); }

fn on_pay(game, seat, toll) {
    game.award(game.opponent, toll);
    game.count_now();
}
`;

test("a club's own script brings its title and its controls to a table", async ({ club }) => {
  await club.store("rule/toll", SCRIPT);
  const [black, white] = await club.seat({ new: "toll" }, "black", "white");
  await expect(black.page.getByRole("heading")).toHaveText("Table 1 · Toll <b>go</b>");
  await black.play("B2");
  await white.press("Pay");
  await white.page.getByLabel("Pay a toll").fill("12");
  await white.page.getByLabel("Pay a toll").press("Enter");
  await expect(black.status).toHaveText(/Black wins.*21/);
});
