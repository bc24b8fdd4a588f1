// After a game of an event: where its player sits in the next round.

import { api } from "../lib/api.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { takeSeat } from "../lib/people.js";
import { poll } from "../lib/poll.js";
import { labelled } from "../lib/words.js";

/** @param {string | null} round such as "Friday, round 2" */
const eventOf = (round) => round?.replace(/\d+$/, "");

/**
 * @param {Listed} game
 * @param {Chair} chair
 */
function summons({ id, round, number }, chair) {
  const held = keyring.seats(id)[chair.seat];
  const sit = async () => {
    const token = await takeSeat(id, chair);
    if (token) location.href = tableLink(id, [token]);
  };
  return [
    h("p", {}, `${round}: you are ${labelled(chair.seat)} at table ${number}.`),
    held
      ? linkButton("Go there", tableLink(id, [held]), "primary")
      : chair.open && button("Go there", sit, { class: "primary" }),
  ];
}

export class Onward {
  element = h("div", { class: "request row", role: "alert" });
  #isWatching = false;

  /** @param {Frame} frame */
  follow({ result, round, chairs, you }) {
    const name = chairs.find((chair) => chair.seat === you)?.name;
    this.element.hidden = !result;
    if (this.#isWatching || !result || !round || !name) return;
    this.#isWatching = true;
    const show = (/** @type {Club} */ { games }) => {
      const next = games.filter((game) => !game.result && eventOf(game.round) === eventOf(round));
      const game = next.find(({ seats }) => seats.some((chair) => chair.name === name));
      const chair = game?.seats.find((it) => it.name === name);
      refill(this.element, [game?.id, chair], () => game && chair && summons(game, chair));
    };
    poll(() => api("club"), show).catch(() => (this.#isWatching = false));
  }
}
