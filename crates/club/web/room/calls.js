// What the caller has said to the room.

import { api } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { counted, labelled, phrase, tags } from "../lib/words.js";
import { countdown, setClubTime } from "./countdown.js";

const VALUES = new Map([["true", "yes"], ["false", "no"], ["", "none"]]);

/**
 * @param {(room: Room) => void} show
 * @param {{token?: string, tables?: boolean, every?: number}} [wishes]
 */
export function watchRoom(show, { token, tables = false, every } = {}) {
  return poll(() => api(`room?tables=${tables}`, { token }), (/** @type {Room} */ room) => {
    setClubTime(room.now);
    show(room);
  }, every);
}

/**
 * An option in its script's words: "Whose next stone it is: white".
 * @param {Setting} setting
 */
export function inWords({ name, about, value }) {
  return `${about.replaceAll("`", "") || labelled(name)}: ${VALUES.get(value) ?? value}`;
}

/**
 * How long a call lasts and with which options, in words.
 * @param {{settings?: Setting[], moves?: number | null, once?: boolean}} call
 */
export function terms({ settings = [], moves, once }) {
  return [...settings.map(inWords), moves && `For ${counted(moves, "move")}`, once && "Once"];
}

/** @param {Call} call */
export function callTags(call) {
  const table = call.tableNumber && `Table ${call.tableNumber} only`;
  return tags([call.rehearsal && "Rehearsal", table, ...terms(call)]);
}

/** @param {Call} call */
export function callLine(call) {
  return h("div", { class: "call" },
    h("div", {},
      h("strong", {}, call.title), " ", callTags(call),
      call.summary && h("p", {}, phrase(call.summary)),
    ),
    countdown(call.countdown),
  );
}

/** The calls that stand, for somebody who cannot see the projector. */
export class Banner {
  element = h("div", { class: "stack calls", "aria-live": "polite" });

  /** @param {Room} room */
  show(room) {
    const calls = room.calls.filter((call) => !call.rehearsal).reverse();
    refill(this.element, calls, () => calls.map(callLine));
  }
}
