// Slips of a finger or of the network, and what a screen may show.

import { expect } from "@playwright/test";

import { test } from "./club.js";

/** Black has two columns and White two, and the white stone on A1 is dead. */
const SETTLED = "go size=5 komi=0.5 black=B1,B2,B3,B4,B5,A3 white=D1,D2,D3,D4,D5,E3,A1";

test.skip(({ hasTouch }) => !hasTouch, "these happen on phones");

/**
 * A game, with ways to act in it and to read its record that need no page.
 * @param {import("./club.js").Club} club
 * @param {object} order
 */
async function table(club, order) {
  const { id, tokens, links } = await club.organise("games", order);
  const act = async (/** @type {string[]} */ ...lines) => {
    for (const [seat, ...action] of lines.map((line) => line.split(" "))) {
      const reply = await fetch(new URL(`/api/games/${id}/act`, links.spectator), {
        method: "POST",
        headers: { Authorization: `Bearer ${tokens[seat]}` },
        body: JSON.stringify({ action: action.join(" ") }),
      });
      expect(await reply.json()).toEqual({ ok: true });
    }
  };
  const actions = async () => {
    const headers = { Authorization: `Bearer ${tokens.referee}` };
    const record = await fetch(new URL(`/api/games/${id}/record`, links.spectator), { headers });
    return (await record.text()).split("# actions\n")[1].split("\n").filter(Boolean);
  };
  return {
    id,
    links,
    act,
    actions,
    open: (/** @type {string} */ who) => club.visit(links[who]),
    share: () => club.visit(`${links.black},${tokens.white}`),
    desk: () => club.visit(links.referee.replace("#", "/desk#")),
    manage: () => club.organiser(`/games/${id}/manage`),
  };
}

test.describe("a second tap never does a second thing", () => {
  test("at a table", async ({ club }) => {
    const game = await table(club, { new: "twin-move size=5" });
    const black = await game.open("black");
    await game.act("black play A1", "white play B1", "white play B2");
    await black.sees("white", ["B1", "B2"]);
    await black.touch("C3");
    await black.pressTwice("Play C3", () => black.sees("black", ["A1", "C3"]));
    await black.play("D4");
    expect((await game.actions()).slice(3)).toEqual(["black play C3", "black play D4"]);
  });

  test("on Undo against a bot, and on Draw a card", async ({ club }) => {
    const game = await table(club, { new: "go size=9", seats: { white: { bot: "random" } } });
    const black = await game.open("black");
    const stones = black.board.locator(".stone.white");
    for (let moves = 1; moves <= 2; moves++) {
      await game.act("black pass");
      await expect(stones).toHaveCount(moves);
    }
    await black.pressTwice("Undo", () => expect(stones).toHaveCount(1));
    await black.press("Rules");
    await expect(black.page.getByRole("dialog")).toBeVisible();
    expect(await game.actions()).toHaveLength(2);

    const left = async () => parseInt(await black.page.getByText("left in your deck").innerText());
    await black.page.goto(new URL("/jokers", black.page.url()).href);
    await black.press("Draw a card");
    const before = await left();
    await black.pressTwice("Draw a card", () => expect.poll(left).toBe(before - 1));
    await black.press("I play White");
    expect(await left()).toBe(before - 1);
  });

  test("at the desk, by finger or by key", async ({ club }) => {
    const game = await table(club, { new: "phantom size=5" });
    const desk = await game.desk();
    const isWhites = () => expect(desk.status).toHaveText("Enter for White");
    await desk.pressTwice("Pass", isWhites);
    await desk.play("C3", "Enter for White");
    await expect(desk.status).toHaveText("Enter for Black");
    await desk.pressTwice("Pass", isWhites, { byKey: true });
    await desk.play("D3", "Enter for White");
    const lines = ["black pass", "white play C3", "black pass", "white play D3"];
    expect(await game.actions()).toEqual(lines);
  });
});

test.describe("what was confirmed is what is saved", () => {
  test("a count is refused if a move or a resignation has come in", async ({ club }) => {
    const game = await table(club, { new: SETTLED });
    const [organiser, black] = [await game.manage(), await game.open("black")];
    const [{ page }, count] = [organiser, organiser.page.getByRole("dialog").locator(".status")];
    await expect(page.getByRole("button", { name: "Result" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Count" })).toHaveCount(0);
    await game.act("black pass");
    await organiser.press("Count");
    await expect(count).toHaveText(/White wins by 0\.5/);
    await game.act("white play C3");
    await organiser.press("Count");
    await expect(page.getByRole("alert")).toContainText("The game has changed");
    await expect(count).toHaveText(/White wins by 1\.5/);
    await organiser.press("Count");
    await expect(black.status).toHaveText(/White wins by 1\.5/);
    await expect(black.board.locator(".stone.dead")).toHaveAttribute("data-point", "A1");

    await club.organise(`games/${game.id}/ruling`, { ruling: "withdraw" });
    await organiser.press("Count");
    await expect(count).toBeVisible();
    await game.act("white resign");
    await organiser.press("Count");
    await expect(page.getByRole("dialog")).toContainText("has ended: Black wins by resignation");
    await expect(black.status).toHaveText("Black wins by resignation");
  });

  test("a result overrules no resignation unseen, and reopens as it is", async ({ club }) => {
    const game = await table(club, { new: "go size=5" });
    const organiser = await game.manage();
    const { page } = organiser;
    await organiser.press("Result");
    await page.getByLabel("Black won").check();
    await page.getByLabel("By how many points").fill("3.5");
    await game.act("black resign");
    await organiser.press("Save");
    await expect(page.getByRole("dialog")).toContainText("As it stands: White wins by resignation");
    await organiser.press("Save");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await organiser.press("Result");
    await expect(page.getByLabel("Black won")).toBeChecked();
    await expect(page.getByLabel("By how many points")).toHaveValue("3.5");
  });

  test("players see the totals before they agree", async ({ club }) => {
    const game = await table(club, { new: SETTLED });
    await game.act("black pass", "white pass", "black dead A1");
    const white = await game.open("white");
    await expect(white.page.getByText("As marked: White wins by 0.5")).toBeVisible();
  });
});

test.describe("a secret stays off the screen", () => {
  test("a shared phone is covered after a reload", async ({ club }) => {
    const game = await table(club, { new: "phantom size=5" });
    const phone = await game.share();
    await phone.play("C3");
    await expect(phone.page.getByText("Pass the device to White")).toBeVisible();
    await phone.page.reload();
    await expect(phone.page.getByText("Pass the device to White")).toBeVisible();
    await expect(phone.board).toBeHidden();
    await phone.press("Show my board");
    await phone.sees("black", []);
  });

  test("the desk names no refused point, repeats nothing, and hides nothing again", async ({
    club,
  }) => {
    const game = await table(club, { new: "phantom size=5" });
    await game.act("black play C3");
    const [desk, white] = [await game.desk(), await game.open("white")];
    const script = desk.page.getByRole("list", { name: "Read out" });
    await desk.play("C3", "Enter for White");
    await expect(script).toHaveText(/A try by White is illegal/);
    await expect(desk.page.locator(".toast")).toHaveCount(0);
    await desk.press("Undo White: play C3");
    await expect(script).toHaveText("Taken back. Nothing to read out");

    await game.act("white pass");
    await expect(white.page.getByRole("button", { name: "Undo" })).toBeVisible();
    await game.act("black pass");
    await white.sees("black", ["C3"]);
    await expect(script).toContainText("Play has ended");
    for (const { page } of [desk, white]) {
      await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(0);
    }
  });
});

test.describe("a lost reply is harmless", () => {
  test("while sitting down, even if the page is then reloaded", async ({ club }) => {
    await table(club, { new: "go size=5", seats: { black: { open: true } } });
    const ada = await club.visit("/");
    await ada.page.route(/\/take$/, (route) => route.fetch().then(() => route.abort()));
    await ada.press("Sit down as Black");
    await ada.page.getByLabel("Your name").fill("Ada");
    const lost = ada.page.waitForEvent("requestfailed");
    await ada.press("Sit down");
    await lost;
    await ada.page.reload();
    await ada.press("Play");
    await expect(ada.status).toHaveText("Your turn");
  });

  test("as a bidding turn begins, and the clock runs on meanwhile", async ({ club }) => {
    const control = { system: "absolute", main: 600 };
    const game = await table(club, { new: "bidding size=5", clock: control });
    const [black] = [await game.open("spectator"), await game.open("white")];
    let isCut = false;
    /** @type {import("@playwright/test").WebSocketRoute[]} */
    const sockets = [];
    await black.page.routeWebSocket(/\/live$/, (socket) => {
      if (isCut) return socket.close();
      sockets.push(socket.connectToServer());
    });
    await black.page.route(/\/next\?/, (route) => route.abort());
    const lost = black.page.waitForEvent("requestfailed");
    await black.page.goto("about:blank");
    await black.page.goto(game.links.black);
    await lost;
    isCut = true;
    await Promise.all(sockets.map((socket) => socket.close()));
    await expect(black.page.getByText("Reconnecting")).toBeVisible();
    const clock = black.page.getByRole("timer").first();
    await expect(clock).not.toHaveText(await clock.innerText());
    isCut = false;
    await black.page.unrouteAll();
    await expect(black.page.getByRole("button", { name: "Offer" })).toBeVisible();
  });
});

test.describe("players read players' words", () => {
  test("for people, sides, options and refusals", async ({ club }) => {
    const seats = { a: { name: "Ada" }, b: { name: "Ben" } };
    const match = await table(club, { new: "yose size=5", seats });
    await match.act("a play C3", "b resign");
    const ada = await match.open("a");
    await expect(ada.status).toHaveText("Ada wins by resignation");
    await expect(ada.log.getByRole("listitem")).toHaveText([
      "Ada wins by resignation", "Ben (White) resigns", "Ada (Black) plays C3",
    ]);

    const game = await table(club, { new: "jokergo size=5" });
    await game.act("black play A1", "white play A2", "caller decree wrong-colour who=black");
    const black = await game.open("black");
    await expect(black.rules).toContainText("Who: black");
    await expect(black.page.locator(".latest"))
      .toHaveText(/^Black plays A1\. White plays A2\. Decreed: Wrong colour \(who: black\)/);
    await black.touch("C3");
    await expect(black.board.locator(".ghost")).toHaveAttribute("fill", /white/);
  });

  test("for a card that bars a point, or cannot be carried out", async ({ club }) => {
    const game = await table(club, { new: "cards size=2 real_cards=true" });
    await game.act("black drew wall");
    const white = await game.open("white");
    await expect(white.log).toContainText("Black loses the move: “Wall” has nowhere to be laid");

    const [black] = await club.seat({ new: "keima size=9" }, "black");
    await black.play("E5");
    await black.sees("black", ["E5"]);
    await black.touch("A1");
    await black.press("Try A1 anyway");
    await expect(black.page.getByRole("alert")).toHaveText(/^A1 is barred: /);
  });

  test("for a bot, and for a clock that cannot be", async ({ club }) => {
    const game = await table(club, { new: "go size=5", seats: { white: { bot: "mcts:200" } } });
    const black = await game.open("black");
    await expect(black.page.getByRole("list", { name: "Players" }))
      .toContainText(/Quick bot.*up to 1 s a move/);

    const organiser = await club.organiser("/new");
    await organiser.choose("Clock", "byo-yomi");
    await organiser.page.getByLabel("Periods").fill("2.5");
    await organiser.press("Create the game");
    await expect(organiser.page.getByRole("alert"))
      .toHaveText("The number of periods must be whole, from 1 to 100, and not 2.5");
  });
});
