// What a table does besides moves.

import { expect } from "@playwright/test";

import { test } from "./club.js";

test("pages catch up after a restart, and an undo needs consent", async ({ club }) => {
  const [black, white] = await club.seat({ new: "go size=5" }, "black", "white");
  await expect(black.status).toHaveText("Your turn");
  await black.board.press("ArrowUp");
  await black.board.press("ArrowRight");
  await expect(black.board).toContainText("D3, empty");
  await black.board.press("Enter");
  await white.sees("black", ["D3"]);
  await club.restart();
  await white.play("B2");
  await black.sees("white", ["B2"]);
  await white.press("Undo");
  await black.press("Allow");
  await white.sees("white", []);
});

test("an action whose reply is lost is sent again and plays once", async ({ club }) => {
  const [white] = await club.seat({ new: "twin-move size=5 first=white" }, "white");
  await white.page.route(/\/act$/, async (route) => {
    await route.fetch();
    await route.abort();
  }, { times: 1 });
  await white.play("C3");
  await white.sees("white", ["C3"]);
  await expect(white.page.locator(".toast")).toHaveCount(0);
});

test("a decree shows at once, brings its controls, and a torus pans", async ({ club }) => {
  const order = { new: "jokergo+toroidal size=6 black=B2 white=C3" };
  const [black, caller] = await club.seat(order, "black", "caller");
  await caller.page.getByRole("textbox").fill("checkers for=2");
  await caller.page.getByRole("textbox").press("Enter");
  await expect(black.rules).toContainText("2 moves left");
  await black.touch("B2");
  await expect(black.board.locator(".allowed")).toHaveCount(4);
  await black.touch("D4");
  if (black.hasTouch) await black.say("Move B2 D4");
  await black.sees("white", []);
  await expect(black.board.locator('.slides[data-point="D4"]')).toHaveCount(1);

  const stone = black.board.locator('g:has(> [data-point="D4"])');
  await expect(stone).toHaveAttribute("transform", "translate(3 2)");
  const box = await black.board.boundingBox();
  if (!box) throw new Error("the board is not shown");
  const step = box.width / 9.1;
  await black.page.mouse.move(box.x + step, box.y + step);
  await black.page.mouse.down();
  await black.page.mouse.move(box.x + 5 * step, box.y + step);
  await black.page.mouse.up();
  await expect(stone).toHaveAttribute("transform", "translate(1 2)");
});

test("a device that plays two hidden seats covers the board between them", async ({ club }) => {
  const organiser = await club.organiser();
  await club.seat({ new: "phantom size=5" });
  await organiser.press("Manage");
  await organiser.press("Play all seats here");
  await organiser.play("C3");
  await expect(organiser.page.getByText("Pass the device to White")).toBeVisible();
  await expect(organiser.board).toBeHidden();
  await organiser.press("Show my board");
  await organiser.sees("black", []);
});

test("the suggested dead stones are marked with one press", async ({ club }) => {
  const order = { new: "go size=5 black=B1,B2,B3,B4,B5,A3 white=D1,D2,D3,D4,D5,E3,A1" };
  const [black, white] = await club.seat(order, "black", "white");
  await black.say("Pass");
  await white.say("Pass");
  await black.press("Mark the 1 suggested stone");
  await expect(white.board.locator(".stone.dead")).toHaveAttribute("data-point", "A1");
});

test("the board shows labels, sealed stones, seams and a move's landing", async ({ club }) => {
  const [proposer] = await club.seat({ new: "no-go size=5" }, "black");
  await proposer.play("C3");
  await expect(proposer.board.locator(".label")).toHaveText("proposed");

  const [sealer] = await club.seat({ new: "parallel size=5" }, "black");
  await sealer.play("C3");
  await expect(sealer.board.locator(".sealed")).toHaveCount(1);

  // Six of a cube's edges are cut in unfolding it, besides the one that pans. Each has two sides.
  const [folder] = await club.seat({ new: "cube size=2" }, "black");
  await expect(folder.board.locator(".seam")).toHaveCount(12);
  await expect(folder.board.locator(".seam text").getByText("a")).toHaveCount(2);

  const [filler] = await club.seat({ new: "pixel size=5" }, "black");
  await expect(filler.status).toHaveText("Your turn");
  await (filler.hasTouch ? filler.touch("C3") : filler.board.hover());
  await expect(filler.board.locator(".ghost")).toHaveCount(4);
});
