// The pictures that show how a decreed rule works, one after another.

import { losses } from "../board/motion.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { sentences } from "../table/notices.js";
import { Stage } from "../table/stage.js";

const SHOT_LASTS = 2_600;
const CAPTION_LETTERS = 96;

/**
 * As many whole sentences as there is room for.
 * @param {Told[]} events
 */
function caption(events) {
  const drafts = events.map((_, index) => sentences(events.slice(0, index + 1)));
  return drafts.filter((text, index) => !index || text.length <= CAPTION_LETTERS).at(-1) ?? "";
}

export class Film {
  #stage = new Stage();
  #caption = h("p");
  element = h("div", { class: "film", inert: true, hidden: true },
    this.#stage.element, this.#caption);
  /** @type {number | undefined} */
  #number;
  #timer = 0;

  /** @param {Call | undefined} call */
  async show(call) {
    if (call?.number === this.#number) return;
    this.#number = call?.number;
    clearTimeout(this.#timer);
    this.element.hidden = true;
    if (!call?.rule) return;
    // A rule that has no pictures still has its words.
    const { shots } = await api(`room/calls/${call.number}`).catch(() => ({ shots: [] }));
    if (call.number === this.#number && shots.length) this.#play(shots, 0);
  }

  /**
   * @param {Shot[]} shots
   * @param {number} index
   */
  #play(shots, index) {
    const shot = shots[index];
    this.element.hidden = false;
    this.#stage.show(shot, index ? shot.log.events : null);
    this.#stage.boards[0].pointOut({ barred: shot.barred, taken: losses(shot.log.events) });
    this.#caption.textContent = caption(shot.log.events);
    const next = (index + 1) % shots.length;
    this.#timer = window.setTimeout(() => this.#play(shots, next), SHOT_LASTS * (next ? 1 : 1.6));
  }
}
