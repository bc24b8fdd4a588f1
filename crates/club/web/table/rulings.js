// The organiser's word on a game: a result by hand, or a count.

import { isRefusal } from "../lib/api.js";
import { report, sheet } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { shieldTap } from "../lib/taps.js";
import { capitalised, colourOf, labelled, namesOn } from "../lib/words.js";
import { Stage } from "./stage.js";

/**
 * @param {Listed} game
 * @param {unknown} ruling
 * @param {Seen} [seen] what the organiser confirms it on; if that has changed, it is `stale`
 */
export function rule(game, ruling, seen) {
  return organise(`games/${game.id}/ruling`, { ruling, seen });
}

/**
 * Lets a sheet catch up with the game before a stale ruling is reported.
 * @param {() => Promise<unknown>} catchUp
 */
function ifStale(catchUp) {
  return async (/** @type {unknown} */ error) => {
    if (isRefusal(error, "stale")) await catchUp();
    throw error;
  };
}

/** @param {Listed} listed */
export async function enterResult(listed) {
  const standing = h("p", { class: "muted", role: "status" });
  const fetchGame = async () => {
    /** @type {Listed} */
    const latest = await organise(`games/${listed.id}`);
    fill(standing, latest.result && `As it stands: ${capitalised(latest.result)}.`);
    return latest;
  };
  let game = await fetchGame();
  const margin = h("input", {
    type: "number", min: 0.5, step: "any", inputmode: "decimal", value: game.margin,
  });
  const winners = game.void ? null : game.winners;
  const award = (/** @type {string[]} */ sides) => () =>
    ({ award: { winners: sides, margin: (sides.length && Number(margin.value)) || null } });
  const win = (/** @type {string} */ side) => {
    const words = [namesOn(game, side), labelled(side), labelled(colourOf(game, side) ?? "")];
    const [who, ...aliases] = new Set(words.filter(Boolean));
    const label = `${who} won${aliases.length ? ` (${aliases.join(", ")})` : ""}`;
    return { label, ruling: award([side]), stands: String(winners) === side };
  };
  const withdrawal = { label: "Withdraw my ruling", ruling: () => "withdraw", stands: false };
  const outcomes = [
    ...game.sides.map(win),
    { label: "A draw", ruling: award([]), stands: winners?.length === 0 },
    { label: "Void: it counts for nobody", ruling: () => "void", stands: game.void },
    ...(game.ruled ? [withdrawal] : []),
  ];
  const radios = outcomes.map(({ stands }) =>
    h("input", { type: "radio", name: "result", required: true, checked: stands }));
  const content = [
    standing,
    h("div", { class: "choices" },
      outcomes.map(({ label }, index) => h("label", {}, radios[index], label))),
    h("label", { class: "field" }, "By how many points", margin,
      h("small", {}, "Leave it empty after a resignation. Matchpoints compare these margins.")),
  ];
  const save = () => {
    const { ruling } = outcomes[radios.findIndex((radio) => radio.checked)];
    const catchUp = async () => (game = await fetchGame());
    return rule(game, ruling(), { result: game.result }).catch(ifStale(catchUp));
  };
  await sheet(`The result of table ${game.number}`, content, "Save", save);
}

/**
 * Counts a game as it stands, with the dead stones that the organiser points at.
 * @param {Listed} game
 */
export async function count(game) {
  const [stage, outcome] = [new Stage(), h("p", { class: "status result", role: "status" })];
  const standing = h("p", { class: "problem" });
  /** @type {string[][] | null} */
  let dead = null;
  /** @type {Seen | undefined} */
  let seen;
  const weigh = async (/** @type {[number, string] | null} */ toggle) => {
    /** @type {{dead: string[][], seen: Seen, scene: Scene}} */
    const reply = await organise(`games/${game.id}/count`, { dead, toggle });
    ({ dead, seen } = reply);
    stage.show(reply.scene, null);
    outcome.textContent = capitalised(reply.scene.result ?? "");
    fill(standing, seen.result && `The game has ended: ${seen.result}. A count replaces that.`);
    return reply.scene.geometry.names;
  };
  let weighed = weigh(null);
  const names = await weighed;
  stage.boards.forEach((board, index) => {
    // Each tap builds on the answer to the one before.
    const pick = (/** @type {number} */ point) => {
      shieldTap();
      weighed = weighed.then(() => weigh([index, names[point]]))
        .catch((error) => (report(error), names));
    };
    board.listener = { hover() {}, pick };
  });
  const hint = h("p", { class: "muted" }, "Tap a chain to change it from dead to alive, or back.");
  const save = () => weighed.then(() => rule(game, { count: dead }, seen))
    .catch(ifStale(() => weigh(null)));
  const content = [hint, stage.element, standing, outcome];
  await sheet(`Count table ${game.number}`, content, "Count", save);
}
