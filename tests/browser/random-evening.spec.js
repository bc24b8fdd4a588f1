// An evening that is played at random through the pages, by people whose fingers and networks slip.
// SEED=7 plays another. The pairings are the server's own lot, so they differ from run to run.

import { expect } from "@playwright/test";

import { test } from "./club.js";

const SEED = Number(process.env.SEED ?? 1);
const NAMES = ["Ada", "Ben", "Cai", "Dee"];
const ROUNDS = 2;
const STEPS_A_ROUND = 7;
/** No two of these touch, and none of the rules bars a move, so every move is legal. */
const POINTS = ["A1", "C1", "E1", "B2", "D2", "A3", "C3", "E3", "B4", "D4", "A5", "C5", "E5"];
const RULES = { "capture-points": "Capture points", "ponnuki-points": "Ponnuki points" };
const SLIPS = ["quick tap", "late tap", "lost reply", "lost request", "reload", "none"];

/** @typedef {import("./club.js").Person} Person */
/** @typedef {{id: string, names: string[], actions: string[], winner?: string}} Game */

/** Draws by lot, from the Lehmer generator of Park and Miller. */
class Lot {
  #state = SEED * 7919;
  /** Every kind of slip comes up before any comes again. @type {string[]} */
  #slips = [];

  /**
   * @template T
   * @param {T[]} choices
   */
  pick(choices) {
    this.#state = (this.#state * 48271) % 2147483647;
    return choices[Math.floor((this.#state / 2147483647) * choices.length)];
  }

  slip() {
    const slip = this.pick(this.#slips.length ? this.#slips : (this.#slips = SLIPS));
    this.#slips = this.#slips.filter((it) => it !== slip);
    return slip;
  }
}

class Evening {
  lot = new Lot();
  /** Every game as it was meant to go. @type {Game[]} */
  games = [];
  /** The calls that are meant to stand. @type {string[]} */
  standing = [];
  /** @type {Map<string, Person>} */
  players = new Map();
  #announcements = 0;

  /**
   * @param {import("./club.js").Club} club
   * @param {Person} organiser
   * @param {Person} caller
   */
  constructor(club, organiser, caller) {
    Object.assign(this, { club, organiser, caller });
  }

  /**
   * Presses a button that asks the server for something, with a slip.
   * @param {Person} person
   * @param {string | import("@playwright/test").Locator} target
   * @param {RegExp} route
   * @param {() => Promise<unknown>} done waits until the page shows that it was done
   */
  press(person, target, route, done) {
    const [{ page }, slip] = [person, this.lot.slip()];
    return test.step(`${target}, with the slip: ${slip}`, async () => {
      let isLost = slip.startsWith("lost");
      await page.route(route, async (request) => {
        if (!isLost || request.request().method() === "GET") return request.continue();
        isLost = false;
        if (slip === "lost reply") await request.fetch();
        await request.abort();
      });
      if (slip === "quick tap") await person.pressTwice(target, async () => {});
      else if (slip === "late tap") await person.pressTwice(target, done);
      else await person.press(target);
      await done();
      expect(isLost, "the request that was to be lost was never sent").toBe(false);
      await page.unroute(route);
      if (slip === "reload") await page.reload().then(done);
    });
  }

  async plan() {
    const { page } = this.organiser;
    await page.getByLabel("Name of the event").fill("Friday");
    await page.getByLabel("Names, typed or pasted").fill(NAMES.join("\n"));
    await expect(page.getByText("4 entrants")).toBeVisible();
    await this.press(this.organiser, "Create the event", /\/api\/events\?/, () =>
      expect(page.getByText("4 entrants so far")).toBeVisible());
  }

  /** @param {number} number */
  async pair(number) {
    const { page } = this.organiser;
    await this.organiser.press(`Pair round ${number}`);
    if (number === 1) await this.organiser.choose("Add a rule", "jokergo");
    await expect(page.getByRole("heading", { name: "Jokergo" })).toBeVisible();
    await page.getByLabel("Size").fill("5");
    const tables = page.getByRole("list", { name: `Round ${number}` }).getByRole("listitem");
    await this.press(this.organiser, "Pair the round", /\/rounds\?/, () =>
      expect(tables).toHaveCount(2));
    const games = await Promise.all((await tables.all()).map(async (table) => ({
      id: String(await table.getByRole("link").getAttribute("href")).split("/")[2],
      names: await table.locator(".line-up > span").allInnerTexts(),
      actions: [...this.standing],
    })));
    this.games.push(...games);
    for (const { id, names } of games) for (const name of names) await this.#sit(name, id);
    return games;
  }

  /**
   * @param {string} name
   * @param {string} game
   */
  async #sit(name, game) {
    const player = this.players.get(name) ?? (await this.club.visit("/"));
    await player.press(this.players.has(name) ? "Go there" : `I am ${name}`);
    this.players.set(name, player);
    await this.press(player, "Sit down", /\/take$/, async () => {
      await expect(player.page).toHaveURL(new RegExp(game));
      await expect(player.status).toHaveText(/Your turn|Waiting for/);
    });
  }

  /** @param {Game} game */
  async move({ names, actions }) {
    const moves = actions.filter((action) => /^(black|white) /.test(action));
    const [turn, free] = [moves.length % 2, POINTS.filter((it) => !String(moves).includes(it))];
    const [player, point] = [this.players.get(names[turn]), this.lot.pick(free)];
    await expect(player.status).toHaveText("Your turn");
    await expect(player.rules.locator(".decreed")).toHaveCount(this.standing.length);
    await player.touch(point);
    await this.press(player, `Play ${point}`, /\/act$/, () =>
      expect(player.status).toContainText("Waiting for"));
    actions.push(`${["black", "white"][turn]} play ${point}`);
  }

  /**
   * Makes a call, or ends one that stands.
   * @param {Game[]} games
   */
  async call(games) {
    const { caller } = this;
    const calls = caller.page.locator(".standing");
    const shown = () => expect(calls).toHaveCount(this.standing.length);
    const rule = this.lot.pick([...Object.keys(RULES), ""]);
    const call = rule ? `decree ${rule}` : `announce Notice ${++this.#announcements}`;
    if (this.standing.includes(call)) {
      this.standing = this.standing.filter((it) => it !== call);
      const end = caller.page.getByLabel(RULES[rule]).getByRole("button", { name: "End it" });
      await this.press(caller, end, /\/calls\/\d+\?/, shown);
      return games.forEach(({ actions }) => actions.push("repeal"));
    }
    await caller.press(rule ? "A rule" : "Free text");
    if (rule) await caller.choose("Rule", rule);
    else await caller.page.getByLabel("What to say").fill(call.replace("announce ", ""));
    await caller.choose("Lasts", "");
    this.standing.push(call);
    await this.press(caller, rule ? "Decree" : "Announce", /\/calls\?/, shown);
    games.forEach(({ actions }) => actions.push(call));
  }

  /**
   * The loser resigns, or the organiser enters the result.
   * @param {Game} game
   * @param {boolean} byResignation
   */
  async finish(game, byResignation) {
    const [winner, { page }] = [this.lot.pick([0, 1]), this.organiser];
    const loser = this.players.get(game.names[1 - winner]);
    game.winner = game.names[winner];
    if (byResignation) {
      await loser.press("Resign");
      await this.press(loser, "Resign", /\/act$/, () => expect(loser.status).toContainText("wins"));
      return game.actions.push(`${["white", "black"][winner]} resign`);
    }
    const row = page.locator(`.pairing:has([href*="${game.id}"])`);
    await row.getByRole("button", { name: "Result" }).click();
    await page.getByLabel(`${game.winner} won`).check();
    await this.press(this.organiser, "Save", /\/ruling/, async () => {
      await expect(page.getByRole("dialog")).toHaveCount(0);
      await expect(row).toContainText("wins");
    });
  }
}

test(`an evening of slips ends as it was meant to (seed ${SEED})`, async ({ club, server }) => {
  const [organiser, caller] = [await club.organiser("/events"), await club.organiser("/console")];
  const evening = new Evening(club, organiser, caller);
  await evening.plan();
  for (let round = 1; round <= ROUNDS; round++) {
    const games = await evening.pair(round);
    for (let step = 0; step < STEPS_A_ROUND; step++) {
      const game = evening.lot.pick([...games, null]);
      await (game ? evening.move(game) : evening.call(games));
    }
    for (const game of games) await evening.finish(game, game === games[0]);
  }

  for (const { id, actions } of evening.games) {
    const record = await (await fetch(`${server.url}/api/games/${id}/record`)).text();
    const lines = record.split("# actions\n")[1].split("\n").filter((it) => /^\w/.test(it));
    expect(lines.map((line) => line.replace(/^caller | call=\d+$/g, ""))).toEqual(actions);
  }
  const title = (/** @type {string} */ call) => RULES[call.slice(7)] ?? call.slice(9);
  await expect(caller.page.locator(".standing .call strong"))
    .toHaveText(evening.standing.map(title).reverse());
  for (const name of NAMES) {
    const wins = evening.games.filter((game) => game.winner === name).length;
    const row = organiser.page.getByRole("row").filter({ hasText: name });
    await expect(row.locator(".points")).toHaveText(String(wins));
  }
  await expect(organiser.page.getByText("sits out")).toHaveCount(0);
  const { games, events } = await club.organise("club");
  expect([games.length, events.length]).toEqual([evening.games.length, 1]);
});
