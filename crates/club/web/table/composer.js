// Puts an action together, argument by argument. The verb's types say what to ask for next, and the
// server says which values are on offer.

import { cellsOf, piecesOf } from "../board/shapes.js";

/** @typedef {import("./live.js").Live} Live */

const ON_BOARD = ["point", "stone", "path", "shape"];
/** @type {Next} */
const NOTHING = { words: [], mayStop: false, shapes: [] };

export class Composer {
  /** @type {Offer | null} */
  offer = null;
  /** The arguments so far. @type {string[]} */
  given = [];
  next = NOTHING;
  /** Each piece that may be laid, in each way that it may lie. @type {Picture[][]} */
  pieces = [];
  piece = 0;
  way = 0;
  /** The point that a finger has chosen, and has yet to confirm. @type {number | null} */
  aim = null;
  /** @type {number | null} */
  #hovered = null;
  #sending = false;
  #layout;
  #onchange;

  /**
   * A composer serves for one stamp: when the game moves on, what was begun is dropped.
   * @param {Live} live
   * @param {Frame} frame
   * @param {() => import("../board/layout.js").Layout} layout
   * @param {() => void} onchange
   */
  constructor(live, frame, layout, onchange) {
    this.live = live;
    this.frame = frame;
    this.#layout = layout;
    this.#onchange = onchange;
    const seat = frame.seats.find((it) => it.seat === frame.you);
    this.position = frame.boards[seat?.board ?? 0];
    this.colour = seat?.colour ?? this.position.toMove;
  }

  /** The type of the next argument. */
  get kind() {
    const args = this.offer?.args ?? [];
    return args.at(-1) === "path" && this.given.length >= args.length
      ? "path"
      : args.at(this.given.length);
  }

  get #isLast() {
    return this.kind !== "path" && this.given.length + 1 === this.offer?.args.length;
  }

  get #names() {
    return this.frame.geometry.names;
  }

  /** @param {Offer | null} offer */
  choose(offer = this.frame.offers.find((it) => it.args.length) ?? null) {
    this.offer = offer;
    return this.#narrow([]);
  }

  /** @param {string[]} given */
  async #narrow(given) {
    const { offer } = this;
    Object.assign(this, { given, aim: null, next: NOTHING, pieces: [], piece: 0, way: 0 });
    if (offer?.starts && !given.length) {
      this.next = { ...NOTHING, words: this.#names.filter((_, at) => offer.starts?.[at] !== ".") };
    } else if (offer && this.kind !== "text") {
      this.#onchange();
      const begun = encodeURIComponent([offer.verb, ...given].join(" "));
      const next = await this.live.ask(`next?action=${begun}`);
      if (this.given !== given) return;
      [this.next, this.pieces] = [next, piecesOf(next.shapes)];
    }
    this.#onchange();
  }

  /**
   * Supplies the next argument, and sends the action if that was its last.
   * @param {string} word
   */
  give(word) {
    const given = [...this.given, word];
    return this.#isLast ? this.send([this.offer?.verb, ...given].join(" ")) : this.#narrow(given);
  }

  /** @param {string} action */
  async send(action) {
    if (this.#sending) return;
    this.#sending = true;
    try {
      await this.live.act(action, this.frame.stamp);
    } finally {
      this.#sending = false;
      this.#hovered = null;
      if (this.live.frame?.stamp === this.frame.stamp) await this.choose(this.offer);
    }
  }

  /**
   * @param {number} piece
   * @param {number} way
   */
  hold(piece, way) {
    [this.piece, this.way] = [piece, way % this.pieces[piece].length];
    this.#onchange();
  }

  /** @param {number | null} point */
  hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#onchange();
  }

  /**
   * The points that choosing a point stands for.
   * @param {number | null} point
   */
  #reach(point) {
    if (point === null || !ON_BOARD.includes(this.kind ?? "")) return [];
    if (this.kind === "shape") {
      const picture = this.pieces[this.piece]?.[this.way];
      return picture ? this.#layout().covered(cellsOf(picture), point) : [];
    }
    // Any empty point may be tried, since the refusal tells why it is barred. A referee enters
    // whatever was tried.
    const isOpen = this.position.stones[point] === "." || Boolean(this.live.seat);
    const mayTry = this.kind === "point" && this.#isLast && isOpen;
    return mayTry || this.next.words.includes(this.#names[point]) ? [point] : [];
  }

  /**
   * @param {number} point
   * @param {boolean} isTouch
   */
  async pick(point, isTouch) {
    const names = this.#reach(point).map((at) => this.#names[at]);
    if (!names.length) return this.given.length ? this.#narrow([]) : undefined;
    // A mark is taken back with another tap, so it needs no confirming.
    if (isTouch && this.#isLast && this.frame.phase !== "marking" && this.aim !== point) {
      this.aim = point;
      return this.#onchange();
    }
    await this.give(names.join(" "));
    const { ready } = this;
    if (!isTouch && ready && !this.next.words.length) await this.send(ready);
  }

  /** The action that waits to be confirmed. */
  get ready() {
    const aimed = this.#reach(this.aim).map((point) => this.#names[point]);
    const isWhole = aimed.length || this.next.mayStop;
    return isWhole ? [this.offer?.verb, ...this.given, ...aimed].join(" ") : null;
  }

  /** @returns {Omit<Overlay, "doubted">} */
  get overlay() {
    const points = (/** @type {string[]} */ names) =>
      names.map((name) => this.#names.indexOf(name)).filter((point) => point >= 0);
    const hasChoice = ON_BOARD.includes(this.kind ?? "") && this.next.words.length > 0;
    return {
      colour: this.colour,
      ghosts: this.#reach(this.aim ?? this.#hovered),
      aim: this.aim,
      path: points(this.given),
      allowed: hasChoice ? new Set(points(this.next.words)) : null,
      places: this.kind === "point",
    };
  }
}
