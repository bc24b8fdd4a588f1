// Who sits at which table.

import { stoneIcon, isColour } from "../board/paint.js";
import { h } from "../lib/dom.js";
import { colourOf, labelled, listed, namesOn, occupant } from "../lib/words.js";

/**
 * A table's sides, each with its people. A seat that is on no side stands alone.
 * @param {Listed} table
 */
export function lineUp(table) {
  const players = table.seats.filter((chair) => !chair.official);
  const first = players.filter((chair, index) =>
    !chair.side || players.findIndex((other) => other.side === chair.side) === index);
  return h("div", { class: "line-up" }, first.map((chair) => {
    const side = chair.side ?? chair.seat;
    const names = chair.side ? namesOn(table, side) : occupant(chair);
    const colour = isColour(side) ? side : colourOf(table, side);
    return h("span", { class: table.winners?.includes(side) && "winner" },
      colour ? stoneIcon(colour) : names && h("small", {}, labelled(side)),
      h("span", {}, names || labelled(side)),
    );
  }));
}

/**
 * @param {Listed} table
 * @param {...Child} more
 */
export function pairing(table, ...more) {
  return h("li", { class: "pairing", "aria-label": `Table ${table.number}` },
    h("b", { class: "number" }, String(table.number)), lineUp(table), more);
}

/**
 * @param {ClubEvent} event
 * @param {Round} round
 */
export function byes(event, round) {
  const names = round.byes.map((entrant) => event.entrants[entrant].name);
  const verb = names.length > 1 ? "have" : "has";
  return names.length > 0 && h("p", { class: "muted byes" }, `${listed(names)} ${verb} a bye.`);
}
