// The organiser's word on a game: a result by hand, or a count.

import { report, sheet } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { capitalised, colourOf, labelled, namesOn } from "../lib/words.js";
import { Stage } from "./stage.js";

/**
 * @param {Listed} game
 * @param {unknown} ruling
 */
export function rule(game, ruling) {
  return organise(`games/${game.id}/ruling`, { ruling });
}

/** @param {Listed} game */
export async function enterResult(game) {
  const margin = h("input", { type: "number", min: 0.5, step: "any", inputmode: "decimal" });
  const award = (/** @type {string[]} */ winners) => () =>
    ({ award: { winners, margin: (winners.length && Number(margin.value)) || null } });
  const win = (/** @type {string} */ side) => {
    const words = [namesOn(game, side), labelled(side), labelled(colourOf(game, side) ?? "")];
    const [who, ...aliases] = new Set(words.filter(Boolean));
    const label = `${who} won${aliases.length ? ` (${aliases.join(", ")})` : ""}`;
    return { label, ruling: award([side]) };
  };
  const outcomes = [
    ...game.sides.map(win),
    { label: "A draw", ruling: award([]) },
    { label: "Void: it counts for nobody", ruling: () => "void" },
    ...(game.ruled ? [{ label: "Withdraw my ruling", ruling: () => "withdraw" }] : []),
  ];
  const radios = outcomes.map(() => h("input", { type: "radio", name: "result", required: true }));
  const content = [
    game.result && h("p", { class: "muted" }, `As it stands: ${capitalised(game.result)}.`),
    h("div", { class: "choices" },
      outcomes.map(({ label }, index) => h("label", {}, radios[index], label))),
    h("label", { class: "field" }, "By how many points", margin,
      h("small", {}, "Leave it empty after a resignation. Matchpoints compare these margins.")),
  ];
  const save = () => rule(game, outcomes[radios.findIndex((radio) => radio.checked)].ruling());
  await sheet(`The result of table ${game.number}`, content, "Save", save);
}

/**
 * Counts a game as it stands, with the dead stones that the organiser points at.
 * @param {Listed} game
 */
export async function count(game) {
  const [stage, outcome] = [new Stage(), h("p", { class: "status result", role: "status" })];
  /** @type {string[][] | null} */
  let dead = null;
  const weigh = async (/** @type {[number, string] | null} */ toggle) => {
    /** @type {{dead: string[][], scene: Scene}} */
    const reply = await organise(`games/${game.id}/count`, { dead, toggle });
    dead = reply.dead;
    stage.show(reply.scene, null);
    outcome.textContent = capitalised(reply.scene.result ?? "");
    return reply.scene.geometry.names;
  };
  let weighed = weigh(null);
  const names = await weighed;
  stage.boards.forEach((board, index) => {
    // Each tap builds on the answer to the one before.
    const pick = (/** @type {number} */ point) => {
      weighed = weighed.then(() => weigh([index, names[point]]))
        .catch((error) => (report(error), names));
    };
    board.listener = { hover() {}, pick };
  });
  const hint = h("p", { class: "muted" }, "Tap a chain to change it from dead to alive, or back.");
  const save = () => weighed.then(() => rule(game, { count: dead }));
  await sheet(`Count table ${game.number}`, [hint, stage.element, outcome], "Count", save);
}
