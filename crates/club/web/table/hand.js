// A seat's hand on the game: it ties the board's taps and the controls to the action being made.

import { button, h, refill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { Composer } from "./composer.js";
import { drawControls } from "./controls.js";

/** @typedef {import("./live.js").Live} Live */

export class Hand {
  #controls = h("div", { class: "verbs" });
  #suggestion = h("div", { class: "row" });
  #progress = h("p", { class: "progress" });
  element = h("div", { class: "controls" }, this.#controls, this.#suggestion, this.#progress);
  /** @type {Composer | null} */
  #composer = null;
  #turn = "";
  /** The stones that the server takes for dead in a position. */
  #proposal = { stones: "", dead: /** @type {number[] | null} */ (null) };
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
   * @param {Live} live
   * @param {Frame | null} frame null while nothing is to be played from this screen
   */
  follow(live, frame) {
    const turn = JSON.stringify([frame?.you, frame?.stamp, frame?.offers]);
    if (turn !== this.#turn) {
      const layout = () => this.#stage.boards[this.#stage.home].layout;
      this.#turn = turn;
      this.#composer = frame?.stamp ? new Composer(live, frame, layout, () => this.#draw()) : null;
      void this.#composer?.choose();
      void this.#fetchProposal();
    }
    this.#draw();
  }

  async #fetchProposal() {
    const composer = this.#composer;
    if (composer?.frame.phase !== "marking") return;
    const { stones } = composer.position;
    if (stones === this.#proposal.stones) return;
    this.#proposal = { stones, dead: null };
    const proposal = this.#proposal;
    /** @type {{dead: string[]}} */
    const { dead } = await composer.live.ask("proposal");
    proposal.dead = dead.map((name) => composer.frame.geometry.names.indexOf(name));
    this.#draw();
  }

  #draw() {
    const composer = this.#composer;
    const proposed = (composer?.frame.phase === "marking" && this.#proposal.dead) || [];
    const doubted = proposed.filter((point) => !composer?.position.dead.includes(point));
    this.#stage.boards.forEach((board, index) => {
      board.listener = index === this.#stage.home ? composer : null;
      board.showOverlay(board.listener && composer && { ...composer.overlay, doubted });
    });
    const { offer, given, next, piece, way, ready, sending } = composer ?? {};
    this.element.classList.toggle("sending", Boolean(sending));
    this.#progress.textContent = sending ? `Sending ${sending}…` : "";
    const state = [this.#turn, offer?.verb, given, next, piece, way, ready];
    refill(this.#controls, state, () => composer && drawControls(composer));
    refill(this.#suggestion, [this.#turn, doubted], () => doubted.length > 0 && button(
      `Mark the ${counted(proposed.length, "suggested stone")}`,
      () => composer?.live.ask("proposal", {}),
      { class: "wide" },
    ));
  }
}
