// A rule, a board, a deck and a programme are made without typing code, and each is played.

import { expect } from "@playwright/test";

import { test } from "../club.js";
import { Author } from "./author.js";

test("a rule is made from menus, tried, kept as a test, and played", async ({ club }) => {
  const author = new Author(await club.organiser());
  const { page } = author;
  await author.start("A rule", "Keep <b>out</b>");
  await author.press("Add a sentence");
  await author.pick("When", "Before each move");
  await author.pick("Where", "the picked points …");
  await author.press("Pick on the board");
  for (const name of ["E5", "C3"]) await author.point(name, 9, page.locator("dialog .board"));
  await author.press("Use these points");
  await expect(author.script).toContainText('game.forbid(game.board.at("C3 E5"), "it is closed")');
  await expect(page.getByRole("region", { name: "Barred points" })).toContainText("it is closed");

  await author.step("E5");
  await expect(author.live).toContainText("Black play E5 is refused");
  await author.press("Keep as a test");
  await expect(page.getByText("Passes: Black play E5 is refused")).toBeVisible();
  await author.pick("Where", "the edge");
  await author.sees("black", ["E5"]);
  await expect(page.getByText("Fails: Black play E5 is refused")).toBeVisible();
  await author.press("Undo");
  await expect(page.getByText("Passes: Black play E5 is refused")).toBeVisible();

  await author.pick("Add an idea", "New stones convert their neighbours");
  await author.runs();
  await author.pick("What a press on the board does", "Set white");
  await author.step("B1");
  await author.pick("What a press on the board does", "Play");
  await author.step("B2");
  await expect(author.live).toContainText("aftermath of keep-b-out-b put black on B1");
  await expect(page.getByRole("status")).toHaveText("Saved");
  await page.reload();
  await expect(page.getByRole("listitem", { name: "Sentence 2" })).toContainText("the colour of");
  await author.offer();

  const [black, white] = await club.seat({ new: "keep-b-out-b" }, "black", "white");
  await expect(black.page.getByRole("heading")).toContainText("Keep <b>out</b>");
  await black.play("A2");
  await white.play("B2");
  await black.sees("white", ["A2", "B2"]);
});

test("a board is drawn, traced over a picture, and played with another rule", async ({ club }) => {
  const author = new Author(await club.organiser());
  await author.start("A board", "Island", "5×5");
  await author.press("Remove");
  await author.draw([0, 0], [1.5, 4]);
  await author.press("Black");
  await author.draw([1, 1]);
  await author.press("Mirror right");
  await author.press("Join");
  await author.drag([1, 0], [4, 4]);
  await author.pick("Left and right", "Glued");
  for (const line of ['cut("B1", "C1")', 'join("B5", "E1")', 'glue("left", "right")']) {
    await expect(author.script).toContainText(line);
  }
  await author.sees("black", ["B4", "H4"]);
  await author.offer();
  const [black] = await club.seat({ new: "island+drift" }, "black");
  await black.play("C2");
  await black.sees("black", ["C4", "D2", "J4"]);

  await author.start("A board", "Doughnut", "Toroidal go");
  await expect(author.script).toContainText(/lattice\(9, 9\); +board.glue.*; +board.glue.*;\}/);

  await author.start("A board", "Town", "Nothing");
  await author.page.getByLabel("Trace a picture").setInputFiles("crates/picture/tests/halves.jpg");
  await expect(author.canvas.locator("image")).toBeVisible();
  await author.draw([0.3, 0.2], [2.4, 0.6], [1.5, 2.3], [0.3, 0.2]);
  await author.press("Move");
  await author.drag([1.5, 2.3], [1.2, 3.1]);
  await expect(author.script).toContainText('["P1", "P2"], ["P1", "P3"], ["P2", "P3"]');
  await author.offer();
  await author.page.reload();
  await expect(author.canvas.locator("circle")).toHaveCount(3);
  const [player] = await club.seat({ new: "town" }, "black");
  await expect(player.board.locator("image")).toBeVisible();
  await player.play("P1");
  await player.sees("black", ["P1"]);
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 820, height: 1100 }, hasTouch: true });

  test("a deck's card is drawn on a grid, and then in a game", async ({ club }) => {
    const author = new Author(await club.organiser());
    const { page } = author;
    await author.start("A deck", "Hooks");
    await page.getByLabel("Card's title").fill("Hook");
    await page.getByLabel("Row 2, column 1").tap();
    await expect(author.script).toHaveText("card: Hooktext: Lay this shape.shape:  X X  X .");
    await author.offer();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
    await author.press("Set up a game");
    await expect(page.getByLabel("Deck", { exact: true })).toHaveValue("hooks");

    const [black] = await club.seat({ new: "jokergo size=9 deck=hooks" }, "black");
    await black.say("Draw");
    await expect(black.log).toContainText("Hook");

    await author.start("A deck", "Ours", "A copy of “Club”");
    await author.press("Gunpowder");
    await expect(page.getByLabel("For how many moves")).toHaveValue("10");
  });
});

test("a timetable of calls is rehearsed on the board, and calls a game", async ({ club }) => {
  const author = new Author(await club.organiser());
  await author.start("A programme", "Tonight");
  await author.pick("What happens", "Bring in");
  await expect(author.verdict).toContainText("cannot work");
  await author.pick("Rule", "Atom go");
  await author.page.getByLabel("For how many moves").fill("4");
  await expect(author.script).toContainText('1 => caller.decree("atom for=4")');
  await author.runs();
  await author.press("A minute passes");
  await expect(author.rules).toContainText("Atom go");
  await author.pick("It goes by", "The moves, for one game");
  await expect(author.script).toContainText("after_move");
  await author.offer();

  const [black] = await club.seat({ new: "jokergo size=9 programme=tonight" }, "black");
  await black.play("E5");
  await expect(black.rules).toContainText("Atom go");

  await author.start("A programme", "Hour", "A copy of “Club hour”");
  await expect(author.page.getByRole("listitem", { name: /^Call / })).toHaveCount(13);
});
