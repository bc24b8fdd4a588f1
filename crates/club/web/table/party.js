// The seats that one screen plays. Their tokens are in the address, so a reload keeps them.

import { button, h } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { takeSeat } from "../lib/people.js";
import { labelled } from "../lib/words.js";
import { Live } from "./live.js";
import { nameOf } from "./notices.js";

/**
 * Whether the table waits for a viewer, to act or to answer a request for an undo.
 * @param {Live} live
 */
function isWanted({ frame, refusal }) {
  if (!frame || refusal) return false;
  const { request } = frame.undo;
  return (request && !request.declinedBy ? request.waiting : frame.toAct).includes(frame.you);
}

/** @param {Live} live */
function hasSecrets({ frame }) {
  return !frame || frame.hidden || frame.sealed;
}

export class Party {
  /** @type {Live[]} */
  #lives = [];
  /** The viewer whose player is known to hold the device. @type {Live | null} */
  #holder = null;
  /** Whether every viewer that the page began with has been heard from. */
  isReady = false;
  /** Which of the seats were wanted when that was last looked at. */
  #turn = "";
  #game;
  #onchange;

  /**
   * @param {string} game
   * @param {(news: Told[] | null) => void} onchange
   */
  constructor(game, onchange) {
    this.#game = game;
    this.#onchange = onchange;
    const tokens = location.hash.slice(1).split(",").filter(Boolean);
    this.#lives = (tokens.length ? tokens : [null]).map((token) => this.#open(token));
    /** The viewer who is on the screen. */
    this.live = this.#lives[0];
  }

  /** Whether the screen waits to be handed to the next player, whose view is a secret. */
  get covered() {
    return this.#lives.length > 1 && this.live !== this.#holder && hasSecrets(this.live);
  }

  /** After a reload nobody knows who holds the device, so a game that has begun starts covered. */
  #start() {
    this.isReady = true;
    this.live = this.#lives.find(isWanted) ?? this.#lives.find((it) => !it.refusal) ?? this.live;
    if (this.#lives.length === 1 || this.#lives.every((it) => !it.events.length)) {
      this.#holder = this.live;
    }
  }

  /** @param {string | null} token */
  #open(token) {
    return new Live(this.#game, token, (live, news) => this.#heard(live, news));
  }

  /**
   * @param {Live} live
   * @param {Told[] | null} news
   */
  #heard(live, news) {
    const { token, refusal, frame } = live;
    if (token && refusal) keyring.forget(this.#game, token);
    else if (token && frame?.stamp && !news) keyring.keep(this.#game, frame.you, token);
    if (!this.#lives.includes(live)) return;
    if (!this.isReady && this.#lives.every((it) => it.frame || it.refusal)) this.#start();
    if (!hasSecrets(this.live)) this.#holder = this.live;
    this.#onchange(live === this.live ? news : []);
    // Only a change at the table hands the screen on, so a player can look from another seat.
    const turn = JSON.stringify(this.#lives.map(isWanted));
    if (turn === this.#turn || !this.isReady || !this.live.frame) return;
    this.#turn = turn;
    const wanted = this.#lives.find(isWanted);
    if (wanted && !isWanted(this.live)) this.#show(wanted);
  }

  /** @param {Live} live */
  #show(live) {
    if (live !== this.live) this.#holder = hasSecrets(live) ? null : live;
    this.live = live;
    this.#onchange([]);
  }

  /** @param {string | null} token */
  #add(token) {
    if (!token) return;
    const live = this.#open(token);
    this.#lives = [...this.#lives.filter((it) => it.token && !it.refusal), live];
    const tokens = this.#lives.flatMap((it) => it.token ?? []);
    history.replaceState(null, "", tableLink(this.#game, tokens));
    this.#show(live);
    if (this.#lives.length === 1) this.#holder = live;
  }

  uncover() {
    this.#holder = this.live;
    this.#onchange(null);
  }

  /** @returns {string[]} */
  get viewers() {
    return this.#lives.flatMap((live) => (live.frame && !live.refusal ? [live.frame.you] : []));
  }

  /** @param {Frame} frame */
  tabs(frame) {
    const tab = (/** @type {Live} */ live) => live.frame && !live.refusal && button(
      nameOf(frame, live.frame.you),
      () => this.#show(live),
      { "aria-pressed": String(live === this.live) },
    );
    const attributes = { class: "segments", role: "group", "aria-label": "Seats on this device" };
    return this.viewers.length > 1 && h("div", attributes, this.#lives.map(tab));
  }

  /**
   * Buttons for the open seats, and for those that this device holds on another page.
   * @param {Frame} frame
   */
  invitations(frame) {
    const held = keyring.seats(this.#game);
    const isSeated = frame.stamp !== null;
    const attributes = { class: isSeated ? "quiet" : "primary" };
    const invitation = (/** @type {Chair} */ chair) => {
      const { seat, open } = chair;
      if (!open && !held[seat]) return null;
      const who = labelled(seat) + (chair.name && open ? ` (${chair.name})` : "");
      const label = isSeated ? `Also play ${who} here` : `Play ${who}`;
      const sit = async () => this.#add(open ? await takeSeat(this.#game, chair) : held[seat]);
      return button(label, sit, attributes);
    };
    const others = frame.chairs.filter((it) => !this.viewers.includes(it.seat));
    return !frame.result && others.map(invitation);
  }
}
