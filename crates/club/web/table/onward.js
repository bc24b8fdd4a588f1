// After a game of an event: where its player sits in the next round.

import { api } from "../lib/api.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { takeSeat } from "../lib/people.js";
import { keepPolling } from "../lib/poll.js";
import { labelled } from "../lib/words.js";

/** @param {{game: Listed, seat: string}} next */
function summons({ game: { id, round, number, seats }, seat }) {
  const [chair, held] = [seats.find((it) => it.seat === seat), keyring.seats(id)[seat]];
  const sit = async () => {
    const token = chair && (await takeSeat(id, chair));
    if (token) location.href = tableLink(id, [token]);
  };
  return [
    h("p", {}, `${round}: you are ${labelled(seat)} at table ${number}.`),
    held
      ? linkButton("Go there", tableLink(id, [held]), "primary")
      : chair?.open && button("Go there", sit, { class: "primary" }),
  ];
}

export class Onward {
  element = h("div", { class: "request row", role: "alert" });
  #isWatching = false;
  /** On a shared device this changes with the tabs. */
  #seat = "";

  /**
   * @param {string} game
   * @param {Frame} frame
   */
  follow(game, { result, round, chairs, you }) {
    const isSeated = chairs.some((chair) => chair.seat === you);
    this.element.hidden = !result || !isSeated;
    this.#seat = you;
    if (this.#isWatching || this.element.hidden || !round) return;
    this.#isWatching = true;
    /** @returns {Promise<{next: {game: Listed, seat: string} | null}>} */
    const ask = () => api(`games/${game}/seats/${encodeURIComponent(this.#seat)}/onward`);
    keepPolling(ask, ({ next }) => {
      const chair = next?.game.seats.find((it) => it.seat === next.seat);
      refill(this.element, [next?.game.id, chair], () => next && summons(next));
    });
  }
}
