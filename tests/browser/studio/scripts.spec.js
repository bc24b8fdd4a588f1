// What the forms write, held against `henka` itself. No browser is needed.

import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { expect } from "@playwright/test";

import { Graph } from "../../../crates/club/web/studio/board/graph.js";
import { readBoard, writeBoard } from "../../../crates/club/web/studio/board/script.js";
import { readDeck, writeDeck } from "../../../crates/club/web/studio/deck/file.js";
import { IDEAS } from "../../../crates/club/web/studio/rule/ideas.js";
import { readRule, writeRule } from "../../../crates/club/web/studio/rule/script.js";
import {
  fromWords, inWords, partsOf, phrasesAt, usualClause,
} from "../../../crates/club/web/studio/rule/sentence.js";
import { VOCABULARY } from "../../../crates/club/web/studio/rule/vocabulary.js";
import { HENKA, test } from "../club.js";

const NO_PASSING = "Throughout the game: nobody may pass.";
const STUCK_LOSES = "When a player has no legal move: put the player out of the game.";
const BONUS = "award the player a bonus of";
const INSIDE = (/** @type {number} */ line) => `At the count, for each player: ${BONUS} 1 for ` +
  `each of those of the area of the player that are among the points inside line ${line}.`;

/** Rules of the catalogue, each with the sentences that say the same. */
const REBUILT = {
  "atom": ["When a move captures: take the neighbours of the captured stones as prisoners."],
  "drift": ["When a stone is played: move all stones one step right, and round the edge."],
  "gravity every=7": [
    "With every 7 stones that are played: move all stones one step down, and off the edge."],
  "tetris": [
    "When a stone is played, if its chain has exactly 4 stones: refuse the move, because “no”."],
  "freeze": ["When a move captures, if the move before gave atari: refuse the move, because “no”."],
  "one-eyed": ["When a move captures, if there are exactly 0 of those of the liberties of the " +
    "chain of the last stone played that are not among the captured stones: refuse the move, " +
    "because “no”."],
  "simultaneous-capture": [
    "Throughout the game: chains without a liberty all come off at once, the player's too."],
  "dagger": ["When the special move “dagger” is used by Black on an empty point (at most 1 " +
    "each): play a stone there; let the player move again."],
  "pink-stone": ["When the special move “pink” is used by White on an empty point (at most 1 " +
    "each): play a stone there that cannot be captured."],
  "n-plus-one": [
    "When a stone is played, if it makes a line of exactly 4: let the player move again."],
  "twin-move": ["Throughout the game: a turn has 2 moves, but the first has one."],
  "progressive": ["Throughout the game: each turn has one move more than the last."],
  "capture": ["When a move captures: give the win to the player.", NO_PASSING, STUCK_LOSES],
  "anti-capture": ["When a move captures: refuse the move, because “no”.", NO_PASSING, STUCK_LOSES],
  "gonnect pie=false": [
    "When a stone is played, if it joins two opposite sides: give the win to the player.",
    NO_PASSING, STUCK_LOSES],
  "button": [`When a player passes, if this has not happened before: ${BONUS} 0.5; do not count ` +
    "the pass towards the end."],
  "ponnuki-points": [`When a move captures: ${BONUS} 5 for each of those of those of the ` +
    "captured stones that are not among the edge that are among the eyes of the player."],
  "capture-points": [`When a move captures: ${BONUS} 1 for each of the captured stones.`,
    `At the count, for each player: ${BONUS} 1 for each of those of the dead stones that are ` +
    "among the area of the player."],
  "pyramid": [INSIDE(1), INSIDE(2)],
};
/** More games are played until one has differed from go. */
const [GAMES, MOST_GAMES, ACTIONS] = [3, 30, 70];

/** @param {object[]} sentences */
function scriptOf(sentences) {
  return writeRule({ title: "T", summary: "", size: "", komi: "", sentences });
}

/** A `henka referee` in a folder of its own. */
class Referee {
  folder = mkdtempSync(join(tmpdir(), "henka-"));
  #child = spawn(resolve(HENKA), ["referee", "--variants", "."], { cwd: this.folder });
  #replies = createInterface(this.#child.stdout)[Symbol.asyncIterator]();

  /** @param {string} line */
  async ask(line) {
    this.#child.stdin.write(`${line}\n`);
    return JSON.parse((await this.#replies.next()).value);
  }

  /** @param {string} text */
  keep(text, file = "mine.rhai") {
    writeFileSync(join(this.folder, file), text);
  }

  /** All that decides how the game goes on. */
  async state() {
    const { boards: [{ stones, prisoners }], to_act, result } = await this.ask("view referee");
    if (result) return { stones, winners: result.winners, scores: result.scores, lines: [] };
    const { actions } = await this.ask(`actions ${to_act[0]}`);
    const lines = actions.filter((it) => it !== "resign").map((it) => `${to_act[0]} ${it}`);
    return { stones, prisoners, lines: lines.sort() };
  }

  close() {
    this.#child.stdin.end();
    rmSync(this.folder, { recursive: true });
  }
}

/** @type {Referee[]} */
let referees;
test.beforeAll(() => (referees = [new Referee(), new Referee()]));
test.afterAll(() => referees.forEach((referee) => referee.close()));

/**
 * Plays one random game under two rules, and says whether they ever differ.
 * @param {string[]} variants
 * @param {number} seed
 * @returns {Promise<object[] | null>} the first states that do
 */
async function firstDifference(variants, seed) {
  const both = async (/** @type {(index: number) => string} */ line) => {
    const replies = await Promise.all(referees.map((referee, index) => referee.ask(line(index))));
    if (!replies[0].ok || !replies[1].ok) throw new Error(JSON.stringify(replies));
  };
  await both((index) => `new ${variants[index]} size=5 komi=0.5 seed=1`);
  for (let count = 0, lot = seed; count < 2 * ACTIONS; count++) {
    const states = await Promise.all(referees.map((referee) => referee.state()));
    if (JSON.stringify(states[0]) !== JSON.stringify(states[1])) return states;
    const { lines } = states[0];
    if (!lines.length) break;
    lot = (lot * 48271) % 2147483647;
    const ending = lines.find((it) => it.endsWith(count < ACTIONS ? " agree" : " pass"));
    const line = ending ?? lines.find((it) => it.endsWith(" agree")) ?? lines[lot % lines.length];
    await both(() => line);
  }
  return null;
}

for (const [rule, words] of Object.entries(REBUILT)) {
  test(`the form rebuilds ${rule}`, async () => {
    const script = scriptOf(words.map(fromWords));
    expect(readRule(script)?.sentences.map(inWords).sort()).toEqual([...words].sort());
    referees[0].keep(script);
    let isUnlikeGo = false;
    for (let game = 1; game <= (isUnlikeGo ? GAMES : MOST_GAMES); game++) {
      const seed = 7919 * game;
      expect(await firstDifference(["mine", rule], seed)).toBeNull();
      isUnlikeGo ||= Boolean(await firstDifference(["mine", "go"], seed));
    }
    expect(isUnlikeGo, "these games never bring the rule into play").toBe(true);
  });
}

/** Each phrase, in a sentence of each moment at which the menus offer it. */
function everySentence() {
  return VOCABULARY.when.flatMap((phrase) => {
    const { moment } = phrase;
    const usual = (/** @type {string} */ kind) =>
      phrasesAt(kind, moment).map((it) => usualClause(it, moment));
    const [when, deeds] = [usualClause(phrase, moment), usual("deed")];
    const alone = deeds.map((deed) => ({ when, conditions: [], deeds: [deed] }));
    if (moment === "always") return alone.map((sentence) => [sentence]);
    const counting = usual("condition").find((it) => partsOf(it.phrase).lead === "there are ");
    const places = usual("place").map((it) => ({ ...counting, slots: counting.slots.with(2, it) }));
    const guarded = [...usual("condition"), ...places]
      .map((condition) => ({ when, conditions: [condition], deeds: [deeds[0]] }));
    // A special move of one name can have only one sentence.
    const together = [{ ...alone[0], conditions: guarded.flatMap((it) => it.conditions) }];
    return [...alone.map((it) => [it]), moment === "special" ? together : guarded];
  });
}

test("whatever the menus offer passes the gate, and reopens in the form", async ({ server }) => {
  for (const sentences of [...everySentence(), ...IDEAS.map(([, it]) => [fromWords(it)])]) {
    const text = scriptOf(sentences);
    expect(readRule(text), text).not.toBeNull();
    const { problems } = await server.organise("check", { name: "mine", text });
    expect(problems, text).toEqual([]);
  }
});

test("what the first release's forms wrote still opens in them", () => {
  const frozen = (/** @type {string} */ name) => readFileSync(`tests/frozen/${name}.rhai`, "utf8");
  expect(readRule(frozen("form-rule"))?.sentences).toHaveLength(8);
  expect(readBoard(frozen("form-board"))?.graph.points).toHaveLength(10);
});

test("words that look like code or like the form's own stay words", () => {
  const words = "When a stone is played: announce “\"); } // : remove; \\ $1 $& ${x}, if”.";
  expect(readRule(scriptOf([fromWords(words)]))?.sentences.map(inWords)).toEqual([words]);
});

test("a board that is drawn like one of the catalogue plays like it", async () => {
  const boards = { "toroidal": ["glued", "glued"], "klein": ["twisted", "glued"] };
  for (const [rule, seams] of Object.entries(boards)) {
    const graph = Object.assign(Graph.lattice(5, 5), { seams });
    const script = writeBoard({ title: "T", summary: "", graph, picture: null });
    expect(readBoard(script)?.graph.seams).toEqual(seams);
    referees[0].keep(script.replace('rule.without("size");', ""));
    expect(await firstDifference(["mine", rule], 1)).toBeNull();
  }
});

test("any drawing passes the gate, and reopens in the form", async ({ server }) => {
  let lot = 1;
  const below = (/** @type {number} */ count) => (lot = (lot * 48271) % 2147483647) % count;
  for (let number = 0; number < 60; number++) {
    const graph = Graph.lattice(3 + below(4), 3 + below(4));
    const any = () => graph.points[below(graph.points.length)];
    const changes = [
      () => graph.remove(any()),
      () => graph.join([any(), any()]),
      () => graph.cut(graph.lines[below(graph.lines.length)]),
      () => graph.join([any(), graph.add(below(900) / 100 - 2, below(900) / 100 - 2)]),
      () => graph.mirror(below(2) ? "x" : "y"),
      () => (graph.seams[below(2)] = below(2) ? "glued" : "twisted"),
      () => (any().stone = "white"),
    ];
    for (let count = 0; count < 3; count++) changes[below(changes.length)]();
    const drawn = { title: "T", summary: "", graph, picture: null };
    const picture = { name: "map", pixels: 1 + below(200), x: -1.37, y: below(300) / 100 };
    const [text, traced] = [writeBoard(drawn), writeBoard({ ...drawn, picture })];
    expect(readBoard(text), text).not.toBeNull();
    expect(readBoard(traced), traced).not.toBeNull();
    expect((await server.organise("check", { name: "mine", text })).problems, text).toEqual([]);
  }
});

test("a built-in deck is the same deck when the form has written it", async ({ server }) => {
  for (const pile of ["deck", "die"]) {
    const text = readFileSync(`scripts/decks/${pile === "deck" ? "club" : pile}.txt`, "utf8");
    const before = (await server.organise("room/jokers"))[pile];
    await server.organise(`files/deck/my-${pile}`, new Blob([writeDeck(readDeck(text))]));
    expect(await server.organise("room", { [pile]: `my-${pile}` })).toEqual({ ok: true });
    expect((await server.organise("room/jokers"))[pile]).toEqual(before);
  }
});
