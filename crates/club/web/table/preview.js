// What the rules draw while a point is chosen. The server is asked once a mouse has come to rest.

/** In milliseconds. */
const REST = 80;

export class Preview {
  /** @type {number | null} */
  #point = null;
  /** @type {Map<number, Figures>} */
  #known = new Map();
  #timer = 0;
  #live;
  #names;
  #onchange;

  /**
   * A preview serves for one position.
   * @param {Playable} live
   * @param {string[]} names
   * @param {() => void} onchange
   */
  constructor(live, names, onchange) {
    this.#live = live;
    this.#names = names;
    this.#onchange = onchange;
  }

  get figures() {
    return (this.#point !== null && this.#known.get(this.#point)) || null;
  }

  /** @param {number | null} point */
  choose(point) {
    if (point === this.#point) return;
    this.#point = point;
    this.#onchange();
    clearTimeout(this.#timer);
    if (point === null || this.figures) return;
    this.#timer = window.setTimeout(() => this.#ask(point), REST);
  }

  /** @param {number} point */
  async #ask(point) {
    const route = `preview?point=${encodeURIComponent(this.#names[point])}`;
    // A move can be made without its preview, so a failure is not worth a message.
    const reply = await this.#live.ask(route).catch(() => null);
    if (reply) this.#known.set(point, reply.figures);
    this.#onchange();
  }
}
