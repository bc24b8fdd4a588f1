// The pictures that show how a decreed rule works, one after another.

import { losses } from "../board/motion.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { sentences } from "../table/notices.js";
import { Stage } from "../table/stage.js";

const SHOT_LASTS = 2_600;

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
    this.#caption.textContent = sentences(shot.log.events);
    const next = (index + 1) % shots.length;
    this.#timer = window.setTimeout(() => this.#play(shots, next), SHOT_LASTS * (next ? 1 : 1.6));
  }
}
