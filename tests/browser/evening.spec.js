// Whole evenings, run through the pages alone.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { test } from "./club.js";

const PROGRAMME = `//! Tonight
fn each_minute(caller) {
    if caller.minutes == 30 { caller.decree("toroidal"); }
    if caller.minutes == 40 { caller.repeal("toroidal"); }
}`;

test("a jokergo evening: a console, a projector, two phone tables and a wooden one", async ({
  club,
}) => {
  const [caller, projector] = [await club.organiser("/console"), await club.project()];
  const headline = projector.page.getByRole("region", { name: "In force" });
  await projector.press("Turn the chime on");
  await projector.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      document.body.dataset.chimed = "yes";
      start.call(this, when);
    };
  });

  // No game has been entered yet, and the room runs.
  await caller.choose("Rule", "electric");
  await caller.page.getByLabel("How many").fill("10");
  await caller.press("Decree");
  await expect(headline.getByRole("heading")).toHaveText(/Electric/);
  await expect(headline.getByRole("timer")).toHaveText(/^9:\d\d$/);
  await expect(headline.locator(".stone").first()).toBeVisible();
  await expect(projector.page.locator("body")).toHaveAttribute("data-chimed", "yes");
  await expect(projector.page.getByAltText("QR code: the club")).toBeVisible();

  const wood = await club.visit("/jokers");
  await expect(wood.page.locator(".calls")).toContainText("Electric");
  await caller.upload("deck", "Ours.txt", "card: Hook\ntext: Lay a hook.\nshape: XX/X.");
  await expect(caller.page.getByLabel("Deck", { exact: true })).toHaveValue("ours");
  await wood.press("Draw a card");
  await expect(wood.page.getByRole("img", { name: "3 stones, 2 by 2" })).toBeVisible();
  await wood.press("Roll the die");
  await expect(wood.page.getByLabel("Your joker")).toContainText(/You rolled [1-6]/);

  // Two tables start late. The round board has no lines for stones to slide along.
  const [ada, ben] = await club.seat({ new: "jokergo size=5" }, "black", "white");
  const [cai] = await club.seat({ new: "jokergo+round rings=3" }, "black");
  await expect(ada.rules).toContainText(/9:\d\d.*Electric/);
  await ada.play("A3");
  await ben.play("E3");
  await ada.sees("black", ["D3"]);
  await expect(projector.page.getByLabel("Table 1").locator('[data-point="D3"]')).toBeVisible();
  await expect(caller.page.getByLabel(/^Electric/)).toContainText("In force at 1 table");
  await expect(caller.page.getByLabel(/^Electric/)).toContainText(/Refused at table 2: .*electric/);

  await caller.press("Free text");
  await caller.page.getByLabel("What to say").fill("Swap <b>chairs</b>");
  await caller.choose("Lasts", "moves");
  await caller.choose("Goes to", { label: "Table 2" });
  await caller.press("Announce");
  await expect(cai.rules).toContainText("Swap <b>chairs</b> 10 moves left");
  await expect(ada.rules).not.toContainText("Swap");
  await caller.page.getByLabel(/^Electric/).getByRole("button", { name: "End it" }).click();
  await expect(ada.rules).not.toContainText("Electric");

  await caller.upload("programme", "tonight.rhai", PROGRAMME);
  await expect(caller.page.getByLabel("Programme", { exact: true })).toHaveValue("tonight");
  await caller.press("Rehearse");
  await caller.press("Skip ahead");
  await expect(headline).toContainText(/Toroidal.*Rehearsal/);
  await expect(ada.rules).not.toContainText("Toroidal");
  await caller.press("Start for real");
  await expect(headline).not.toContainText("Rehearsal");
  await caller.press("Pause");
  await expect(headline).toContainText("The programme is paused");
  await club.restart();
  await caller.press("Skip ahead");
  await expect(ada.rules).toContainText("Toroidal");
  await expect(headline.getByRole("timer").first()).toHaveText("10:00");
  await expect(wood.page.locator(".calls")).toContainText("Toroidal");
});

test("a referee runs phantom rengo on real boards, with a gallery", async ({ club }) => {
  await club.seat({ new: "phantom-rengo size=5 komi=0.5" });
  const referee = await club.organiser();
  await referee.press("Manage");
  await referee.press("Make a link");
  const open = (/** @type {string} */ card) =>
    referee.page.getByLabel(card, { exact: true }).getByRole("link", { name: "Open" });
  const gallery = await club.visit(String(await open("Gallery").getAttribute("href")));
  await open("Referee's desk").click();
  const script = referee.page.getByRole("list", { name: "Read out" });
  const enter = (/** @type {string} */ seat, /** @type {string} */ point) =>
    referee.play(point, `Enter for ${seat}`);
  const [first, second] = [1, 2].map((number) =>
    referee.page.getByLabel(`The board of Black ${number} and White ${number}`));

  await enter("Black 1", "A2");
  await enter("White 1", "A1");
  await enter("Black 2", "A1");
  await expect(script).toContainText("a white stone is there");
  await referee.sees("white", ["A1"], second);
  await referee.press("Undo Black 2: play A1");
  await referee.sees("white", [], second);

  await enter("Black 2", "B1");
  await expect(script).toContainText("Point at A1");
  await expect(script).not.toContainText("B1");
  await expect(first.locator("circle.taken")).toHaveCount(1);
  await referee.sees("black", ["A2", "B1"]);
  await referee.sees("black", ["A2"], first);
  await referee.sees("black", ["B1"], second);
  await gallery.sees("black", ["A2", "B1"]);
  await expect(gallery.page.getByRole("button")).toHaveText(["Rules"]);

  await enter("White 2", "E5");
  for (const [seat, verb] of [
    ["Black 1", "Pass"], ["White 1", "Pass"],
    ["Black 1", "Agree"], ["White 1", "Agree"], ["Black 2", "Agree"], ["White 2", "Agree"],
  ]) {
    await expect(referee.status).toHaveText(`Enter for ${seat}`);
    await referee.say(verb);
  }
  // Black has two stones and the corner; White has one stone and the komi.
  await expect(gallery.status).toHaveText(/Black wins.*3.*1\.5/);
});

test("five players play three rounds, on phones and on wood", async ({ club }) => {
  const names = ["=Ada", "Ben", "Cai", "Dee", "Eun"];
  const [organiser, projector] = [await club.organiser("/events"), await club.project()];
  const { page } = organiser;
  await page.getByLabel("Name of the event").fill("Friday");
  await page.getByLabel("Names, typed or pasted").fill(`${names.join("\n")}\n`);
  await organiser.press("Create the event");
  const [points, met] = [new Map(names.map((name) => [name, 0])), new Set()];
  const score = (/** @type {string} */ name) => points.set(name, Number(points.get(name)) + 1);
  const rested = new Set();

  for (const round of [1, 2, 3]) {
    await organiser.press(`Pair round ${round}`);
    if (round === 1) await page.getByLabel("Size").fill("5");
    else await expect(page.getByLabel("Size")).toHaveValue("5");
    await organiser.press("Pair the round");
    const tables = page.getByRole("list", { name: `Round ${round}` }).getByRole("listitem");
    await expect(tables).toHaveCount(2);
    const seated = await tables.locator(".line-up > span").allInnerTexts();
    const bye = String(names.find((name) => !seated.includes(name)));
    await expect(projector.page.getByText(`${bye} has a bye`)).toBeVisible();
    [seated.slice(0, 2), seated.slice(2)].forEach((pair) => met.add(String(pair.sort())));
    rested.add(bye);
    [bye, seated[1], seated[2]].forEach(score);

    // At the first table Black resigns from a phone. The second plays on wood, and Black wins.
    const player = await club.visit("/");
    await player.press(`I am ${seated[0]}`);
    await player.press("Sit down");
    await player.press("Resign");
    await player.press("Resign");
    await tables.last().getByRole("button", { name: "Result" }).click();
    await page.getByLabel(`${seated[2]} won (Black)`).check();
    await organiser.pressThroughOutage("Save", /\/ruling$/);
    await expect(page.getByRole("link", { name: `Pair round ${round + 1}` })).toBeVisible();
    if (round === 2) await club.restart();
  }

  expect([met.size, rested.size]).toEqual([6, 3]);
  for (const [name, total] of points) {
    const row = projector.page.getByRole("row").filter({ hasText: name });
    await expect(row.locator(".points")).toHaveText(String(total));
  }
  const saved = page.waitForEvent("download");
  await organiser.press("Save as CSV");
  const csv = readFileSync(await (await saved).path(), "utf8");
  expect(csv).toContain(`,"'=Ada",${points.get("=Ada")},`);
  await organiser.press("Print QR codes");
  await expect(page.locator('img[src^="data:"]')).toHaveCount(4);
});

test("the organiser pauses the clocks, settles a marking and saves a backup", async ({ club }) => {
  const [black, white] = await club.seat({
    new: "go size=5 komi=0.5 black=B1,B2,B3,B4,B5,A3 white=D1,D2,D3,D4,D5,E3,A1",
    clock: { system: "absolute", main: 600 },
  }, "black", "white");
  const organiser = await club.organiser("/overview");
  await organiser.press("Pause all clocks");
  await expect(black.status).toContainText("The clocks are paused");
  await black.say("Pass");
  await white.say("Pass");
  await expect(organiser.page.getByLabel("Table 1")).toContainText("Marking dead stones");
  await organiser.press("Count");
  await expect(organiser.status).toHaveText(/White wins by 0\.5/);
  await organiser.pressThroughOutage("Count", /\/ruling$/);
  await expect(black.status).toHaveText(/White wins by 0\.5/);

  await organiser.press("Venue");
  const saved = organiser.page.waitForEvent("download");
  await organiser.press("Save a backup");
  expect(readFileSync(await (await saved).path(), "latin1")).toMatch(/^SQLite format 3/);
});

test("many calls move no phone's board, and leave the projector's their room", async ({ club }) => {
  const [black] = await club.seat({ new: "jokergo size=9" }, "black");
  await expect(black.status).toHaveText("Your turn");
  const place = await black.board.boundingBox();
  for (const rule of ["atom", "wrong-colour"]) await club.organise("room/calls", { rule });
  await club.organise("room/calls", { text: "Tea is ready. ".repeat(20), minutes: 5 });
  await club.organise("room/calls", { rule: "electric", minutes: 5, moves: 6 });
  await expect(black.rules.locator(".decreed")).toHaveCount(4);
  expect(await black.board.boundingBox()).toEqual(place);
  await expect(black.page.getByRole("button", { name: "Draw" })).toBeInViewport({ ratio: 1 });

  await club.organise("tables", { order: { new: "go" }, count: 8 });
  const board = (await club.project()).page.getByLabel("Table 1").locator(".board");
  await expect.poll(async () => (await board.boundingBox())?.width).toBeGreaterThan(140);
});

test("a phone turns to a second board, and keeps a move that is not sent", async ({ club }) => {
  const [black] = await club.seat({ new: "quantum size=5" }, "black");
  await black.press("See board 2");
  await expect(black.board).toHaveAccessibleName("Board 2");
  await black.press("Back to board 1");
  await black.page.route(/\/act$/, (route) => route.abort());
  await black.touch("C3");
  await black.press("Play C3");
  await expect(black.page.getByText("Sending play C3")).toBeVisible();
  await expect(black.page.locator(".toast")).toHaveText("The club cannot be reached");
  await black.page.unrouteAll();
  await black.say("Play C3");
  await black.sees("black", ["C3"]);
  await expect(black.page.locator(".toast")).toHaveCount(0, { timeout: 500 });
});
