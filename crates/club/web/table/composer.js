// Puts an action together, argument by argument. The verb's types say what to ask for next, and the
// server says which values are on offer.

import { cellsOf, piecesOf } from "../board/shapes.js";
import { isRefusal, Refusal } from "../lib/api.js";
import { dropToast } from "../lib/dialogs.js";
import { shieldTap } from "../lib/taps.js";

const ON_BOARD = ["point", "stone", "any point", "set", "path", "shape"];
/** The arguments that are given a point at a time, until the player says that they are whole. */
const GROWING = ["set", "path"];
/** @type {Next} */
const NOTHING = { words: [], mayStop: false, shapes: [] };
/** @type {Landing} */
const UNKNOWN = { points: [], colour: null };
/** A mouse has to rest this long on a point before the server is asked where the move lands. */
const REST = 150;

/**
 * The rules' refusal at the desk, which must not name a point that the players may overhear.
 * @param {unknown} error
 */
function discreet(error) {
  const isByRules = error instanceof Refusal && error.told === false;
  return isByRules ? new Error("The player's own board does not allow that") : error;
}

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
  /** The action that is on its way. @type {string | null} */
  sending = null;
  /** Where the server has said that an action puts its stones. @type {Map<string, Landing>} */
  #landings = new Map();
  #timer = 0;
  #board;
  #onchange;

  /**
   * A composer serves for one stamp: when the game moves on, what was begun is dropped.
   * @param {Playable} live
   * @param {Frame} frame
   * @param {() => import("../board/parts.js").Parts} board
   * @param {() => void} onchange
   */
  constructor(live, frame, board, onchange) {
    this.live = live;
    this.frame = frame;
    this.#board = board;
    this.#onchange = onchange;
    const seat = frame.seats.find((it) => it.seat === frame.you);
    this.position = frame.boards[seat?.board ?? 0];
    this.colour = seat?.colour ?? this.position.toMove;
  }

  /** The type of the next argument. */
  get kind() {
    const args = this.offer?.args ?? [];
    const isBeyond = GROWING.includes(args.at(-1) ?? "") && this.given.length >= args.length;
    return args.at(isBeyond ? -1 : this.given.length);
  }

  get #isLast() {
    return !GROWING.includes(this.kind ?? "") && this.given.length + 1 === this.offer?.args.length;
  }

  get #names() {
    return this.frame.geometry.names;
  }

  /** @param {Offer | null} offer */
  choose(offer = this.frame.offers.find((it) => it.args.length) ?? null) {
    this.offer = offer;
    return this.#narrow([]);
  }

  /**
   * Changes the verb, and keeps the aim if the new one takes the same arguments.
   * @param {Offer} offer
   */
  async switchTo(offer) {
    const aim = String(offer.args) === String(this.offer?.args) ? this.aim : null;
    await this.choose(offer);
    if (aim !== null && this.offer === offer && this.#isLast) this.#aimAt(aim);
  }

  /** @param {string[]} given */
  async #narrow(given) {
    const { offer } = this;
    // The points of a set are tapped faster than the server answers, so the last answer holds.
    const words = this.kind === "set" && given.length ? this.next.words : [];
    this.next = { ...NOTHING, words };
    Object.assign(this, { given, aim: null, pieces: [], piece: 0, way: 0 });
    if (offer?.starts && !given.length) {
      this.next = { ...NOTHING, words: this.#names.filter((_, at) => offer.starts?.[at] !== ".") };
    } else if (offer && this.kind !== "text") {
      this.#onchange();
      const begun = encodeURIComponent([offer.verb, ...given].join(" "));
      const next = await this.live.askInTurn(`next?action=${begun}`, this.frame.stamp);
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
    if (this.sending) return;
    this.sending = action;
    shieldTap();
    dropToast();
    this.#onchange();
    let isAnswered = true;
    try {
      await this.live.act(action, this.frame.stamp);
    } catch (error) {
      isAnswered = !isRefusal(error, "offline");
      // The desk shows what is to be read out, and that says it all.
      if (error instanceof Refusal && error.told) return;
      throw this.live.seat && this.frame.hidden ? discreet(error) : error;
    } finally {
      [this.sending, this.#hovered] = [null, null];
      // What did not get through stays ready, to be sent again.
      if (!isAnswered) this.#onchange();
      else if (this.live.frame?.stamp === this.frame.stamp) await this.choose(this.offer);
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
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#askLanding(point), REST);
  }

  /** @param {number} point */
  #aimAt(point) {
    this.aim = point;
    this.#onchange();
    void this.#askLanding(point);
  }

  /**
   * The action that a point on offer, or a piece that is laid there, would complete.
   * @param {number | null} point
   */
  #endingAt(point) {
    const names = this.#isLast ? this.#reach(point).map((at) => this.#names[at]) : [];
    const isOffered = this.kind === "point" ? this.next.words.includes(names[0]) : names.length > 0;
    return isOffered ? [this.offer?.verb, ...this.given, ...names].join(" ") : "";
  }

  /**
   * A rule may change a move's stones, or their colour. The base rule alone does not.
   * @param {number | null} point
   */
  async #askLanding(point) {
    const action = this.#endingAt(point);
    if (!action || this.frame.rules.length < 2 || this.#landings.has(action)) return;
    this.#landings.set(action, UNKNOWN);
    const asked = this.live.ask(`landing?action=${encodeURIComponent(action)}`);
    /** @type {Landing} */
    const landing = await asked.catch(() => UNKNOWN);
    this.#landings.set(action, landing);
    // Until the next answer comes, this colour is the best guess for any other point too.
    this.colour = landing.colour ?? this.colour;
    this.#onchange();
  }

  /** Whether the aim is on a point that is not on offer, so that it is likely to be refused. */
  get isLongShot() {
    return this.aim !== null && this.kind === "point" && !this.#endingAt(this.aim);
  }

  /**
   * The points that choosing a point stands for.
   * @param {number | null} point
   */
  #reach(point) {
    if (point === null || !ON_BOARD.includes(this.kind ?? "")) return [];
    if (this.kind === "shape") {
      const picture = this.pieces[this.piece]?.[this.way];
      return picture ? this.#board().covered(cellsOf(picture), point) : [];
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
    if (this.sending) return;
    const names = this.#reach(point).map((at) => this.#names[at]);
    if (this.kind === "set") return this.#toggle(this.#names[point]);
    if (!names.length) return this.given.length ? this.#narrow([]) : undefined;
    // A mark is taken back with another tap, so it needs no confirming.
    if (isTouch && this.#isLast && this.frame.phase !== "marking" && this.aim !== point) {
      return this.#aimAt(point);
    }
    await this.give(names.join(" "));
    const { ready } = this;
    if (!isTouch && ready && !this.next.words.length) await this.send(ready);
  }

  /**
   * Adds a point to the set that is being given, or takes it out again.
   * @param {string} name
   */
  async #toggle(name) {
    const index = this.given.indexOf(name, (this.offer?.args.length ?? 1) - 1);
    if (index >= 0) await this.#narrow(this.given.filter((_, other) => other !== index));
    else if (this.next.words.includes(name)) await this.give(name);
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
    const point = this.aim ?? this.#hovered;
    const landing = this.#landings.get(this.#endingAt(point)) ?? UNKNOWN;
    return {
      colour: landing.colour ?? this.colour,
      ghosts: landing.points.length ? landing.points : this.#reach(point),
      aim: this.kind === "shape" ? null : this.aim,
      path: points(this.given),
      isRoute: this.kind === "path",
      allowed: hasChoice ? new Set(points(this.next.words)) : null,
      places: this.kind === "point",
    };
  }
}
