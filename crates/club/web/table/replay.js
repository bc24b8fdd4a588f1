// Stepping through a game, as the referee or as any seat knew it.

import { button, h, REPEATS, select } from "../lib/dom.js";
import { labelled } from "../lib/words.js";

export class Replay {
  /** The moment that is shown. @type {Scene | null} */
  scene = null;
  #slider = h("input", { type: "range", min: 0, "aria-label": "Moment of the game" });
  #who;
  #live;
  #onchange;
  #loading = false;

  /**
   * @param {import("./live.js").Live} live
   * @param {Frame} frame
   * @param {(news: Told[] | null) => void} onchange
   * @param {() => void} leave
   */
  constructor(live, frame, onchange, leave) {
    this.#live = live;
    this.#onchange = onchange;
    const viewers = ["referee", ...frame.seats.map((it) => it.seat), "spectator"];
    const choices = viewers.map((it) => [it, labelled(it)]);
    this.#who = select(choices, "referee", { onchange: () => this.#load() });
    this.#slider.addEventListener("input", () => this.#load());
    const step = (/** @type {number} */ by) => () => {
      this.#slider.value = String(Number(this.#slider.value) + by);
      return this.#load();
    };
    this.element = h("div", { class: "replay" },
      h("div", { class: "row entry" },
        button("‹", step(-1), { ...REPEATS, "aria-label": "Back" }),
        this.#slider,
        button("›", step(1), { ...REPEATS, "aria-label": "Forward" }),
      ),
      h("div", { class: "row entry" },
        h("label", { class: "row entry" }, "As known to", this.#who),
        button("Done", leave),
      ),
    );
    this.#slider.value = "0";
    void this.#load();
  }

  get #wanted() {
    return `replay?as=${encodeURIComponent(this.#who.value)}&step=${this.#slider.value}`;
  }

  /** One request is under way at a time, so a dragged slider skips what it has passed. */
  async #load() {
    if (this.#loading) return;
    const asked = this.#wanted;
    this.#loading = true;
    const { scene, steps } = await this.#live.ask(asked).finally(() => (this.#loading = false));
    const known = this.scene?.log.events.length ?? Infinity;
    this.#slider.max = steps;
    this.scene = scene;
    this.#onchange(known < scene.log.events.length ? scene.log.events.slice(known) : null);
    if (asked !== this.#wanted) await this.#load();
  }
}
