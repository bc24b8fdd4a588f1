// A seat's hand on the game: it ties the board's taps and the controls to the action being made.

import { insist } from "../lib/api.js";
import { button, h, refill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { Composer } from "./composer.js";
import { drawControls } from "./controls.js";
import { Preview } from "./preview.js";

export class Hand {
  #controls = h("div", { class: "verbs" });
  #suggestion = h("div", { class: "row" });
  #progress = h("p", { class: "progress" });
  #count = h("p", { class: "count", "aria-live": "polite" });
  element = h("div", { class: "controls" },
    this.#count, this.#controls, this.#suggestion, this.#progress);
  /** @type {Composer | null} */
  #composer = null;
  #turn = "";
  /** @type {Preview | null} */
  #preview = null;
  #position = "";
  /** The stones that the server takes for dead in a position. */
  #proposal = { stones: "", dead: /** @type {number[]} */ ([]) };
  #stage;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    addEventListener("keydown", ({ key, target }) => {
      const composer = target instanceof HTMLInputElement ? null : this.#composer;
      if (key === "Escape") void composer?.choose(composer.offer);
      if (key === "t" && composer?.pieces.length) composer.hold(composer.piece, composer.way + 1);
    });
  }

  /**
   * @param {Playable} live
   * @param {Frame | null} frame null while nothing is to be played from this screen
   */
  follow(live, frame) {
    refill(this.#count, frame?.count, () => frame?.count && `As marked: ${frame.count}`);
    const turn = JSON.stringify([frame?.you, frame?.stamp, frame?.offers]);
    if (turn !== this.#turn) {
      const board = () => this.#stage.boards[this.#stage.home];
      this.#turn = turn;
      this.#composer = frame?.stamp ? new Composer(live, frame, board, () => this.#draw()) : null;
      void this.#composer?.choose();
      void this.#fetchProposal();
    }
    const position = JSON.stringify([frame?.you, frame?.moves, frame?.rules, frame?.boards]);
    if (position !== this.#position) {
      const names = frame?.boards[this.#stage.home].hasPreviews && frame.geometry.names;
      this.#position = position;
      this.#preview = names ? new Preview(live, names, () => this.#draw()) : null;
    }
    this.#draw();
  }

  /** @param {number | null} point */
  hover(point) {
    this.#preview?.choose(point);
    this.#composer?.hover(point);
  }

  /**
   * @param {number} point
   * @param {boolean} isTouch
   */
  pick(point, isTouch) {
    this.#preview?.choose(point);
    return this.#composer?.pick(point, isTouch);
  }

  async #fetchProposal() {
    const composer = this.#composer;
    if (composer?.frame.phase !== "marking") return;
    const { stones } = composer.position;
    if (stones === this.#proposal.stones) return;
    /** @type {{dead: string[]}} */
    const { dead } = await composer.live.askInTurn("proposal", composer.frame.stamp);
    const { names } = composer.frame.geometry;
    this.#proposal = { stones, dead: dead.map((name) => names.indexOf(name)) };
    this.#draw();
  }

  #draw() {
    const composer = this.#composer;
    const isCurrent = composer?.position.stones === this.#proposal.stones;
    const proposed = isCurrent && composer.frame.phase === "marking" ? this.#proposal.dead : [];
    const doubted = proposed.filter((point) => !composer?.position.dead.includes(point));
    this.#stage.boards.forEach((board, index) => {
      const isHome = index === this.#stage.home;
      board.listener = isHome ? this : null;
      board.showOverlay(isHome && composer ? { ...composer.overlay, doubted } : null);
      board.showPreview(isHome && this.#preview ? this.#preview.figures : null);
    });
    const { offer, given, next, piece, way, ready, sending } = composer ?? {};
    this.element.classList.toggle("sending", Boolean(sending));
    this.#progress.textContent = sending ? `Sending ${sending}…` : "";
    const state = [this.#turn, offer?.verb, given, next, piece, way, ready];
    refill(this.#controls, state, () => composer && drawControls(composer));
    refill(this.#suggestion, [this.#turn, doubted], () => doubted.length > 0 && button(
      `Mark the ${counted(proposed.length, "suggested stone")}`,
      () => composer && insist(() => composer.live.ask("proposal", {})),
      { class: "wide" },
    ));
  }
}
