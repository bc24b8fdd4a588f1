// What rules draw, and boards that are more than one fixed lattice.

import { expect } from "@playwright/test";

import { test } from "./club.js";

test("a chosen point shows its preview, and fog only a seat's own", async ({ club }) => {
  const [player] = await club.seat({ new: "electric size=7 black=D5 white=A4" }, "black");
  await expect(player.status).toHaveText("Your turn");
  await (player.hasTouch ? player.touch("D4") : player.board.hover());
  await expect(player.board.locator(".preview .arrow")).toHaveCount(2);

  const order = { new: "lighthouse size=5 black=A1" };
  const [keeper, referee] = await club.seat(order, "black", "referee");
  await expect(keeper.board.locator(".fog")).toHaveCount(1);
  await referee.sees("black", ["A1"], referee.page.locator(".board").first());
  await expect(referee.page.locator(".board").first().locator(".fog")).toHaveCount(0);
});

test("round and hexagonal boards have coordinates that can be read", async ({ club }) => {
  for (const variant of ["round", "hexagonal"]) {
    const [player] = await club.seat({ new: variant }, "black");
    const label = player.board.locator(".coordinates text").getByText("E", { exact: true });
    expect((await label.first().boundingBox())?.height).toBeGreaterThan(11);
  }
});

test("a bridge is built between two points, and a set is grown a point at a time", async ({
  club,
}) => {
  const [builder] = await club.seat({ new: "bridges size=5" }, "black");
  await builder.press("Bridge");
  await builder.touch("A1");
  await expect(builder.page.locator(".hint")).toHaveText("Choose a point");
  await builder.play("D3");
  await expect(builder.board.locator(".bridge")).toHaveCount(1);

  const [grower] = await club.seat({ new: "grow size=5 black=A1,E5" }, "black");
  await grower.press("Grow");
  await grower.touch("E4");
  await expect(grower.page.getByRole("button", { name: "Grow E4" })).toBeVisible();
  await grower.touch("A2");
  await grower.say("Grow E4 A2");
  await grower.sees("black", ["A1", "A2", "E4", "E5"]);
});

test("boards of different sizes take turns, and stones show their values", async ({ club }) => {
  const order = { new: "three-fronts+snowmen sizes=3,13,13 life=12" };
  const [black, white] = await club.seat(order, "black", "white");
  await expect(black.page.getByRole("button", { name: "Pass" })).toBeInViewport();
  await black.play("2:E5");
  await white.play("1:B2");
  await black.sees("white", ["1:B2"], black.board.nth(0));
  await black.sees("black", ["2:E5"], black.board.nth(1));
  await expect(black.board.nth(1).locator(".stone")).toHaveText("12");
});
