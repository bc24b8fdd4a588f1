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
