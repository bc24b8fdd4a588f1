// One viewer's connection to a table. It mends itself, and after a gap starts from a whole frame.

import { api, insist, randomWord, Refusal } from "../lib/api.js";

/** The server sends something every five seconds, so a longer silence is a dead line. */
const SILENCE = 12_000;
const RECONNECT_AFTER = 1_000;

export class Live {
  /** @type {Frame | null} */
  frame = null;
  /** What this viewer has been told, by number. Earlier events may be missing. @type {Told[]} */
  events = [];
  connected = false;
  /** Why the server will not have this viewer. @type {Refusal | null} */
  refusal = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  /** Club time, less this device's. */
  #offset = 0;
  #life = new AbortController();
  #onchange;

  /**
   * @param {string} game
   * @param {string | null} token
   * @param {(live: Live, news: Told[] | null) => void} onchange news is null after a gap
   * @param {string} [seat] the one that a referee's token is to see and act for
   */
  constructor(game, token, onchange, seat) {
    this.game = game;
    this.token = token;
    this.seat = seat;
    this.#onchange = onchange;
    // A sleeping phone's timers stop, so on waking it cannot know how old its frame is.
    const { signal } = this.#life;
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    this.#connect();
  }

  get now() {
    return performance.now() + this.#offset;
  }

  close() {
    this.#life.abort();
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
  }

  #connect() {
    if (this.refusal) return;
    this.#socket?.close();
    const url = `${location.origin.replace("http", "ws")}/api/games/${this.game}/live`;
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, for: this.seat }));
    socket.onmessage = ({ data }) => socket === this.#socket && this.#receive(JSON.parse(data));
    socket.onclose = () => socket === this.#socket && this.#lose();
    this.#wait(SILENCE, () => this.#lose());
  }

  /**
   * @param {number} time
   * @param {() => void} then
   */
  #wait(time, then) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(then, time);
  }

  #lose() {
    this.connected = false;
    this.#onchange(this, []);
    this.#wait(RECONNECT_AFTER, () => this.#connect());
  }

  /** @param {Frame & {ok?: false, reason: string, message: string}} push */
  #receive(push) {
    if (push.ok === false) {
      if (push.reason !== "too-many") this.refusal = new Refusal(push);
      return;
    }
    this.#wait(SILENCE, () => this.#lose());
    this.#offset = push.now - performance.now();
    const follows = !push.you && this.frame?.undo.count === (push.undo ?? this.frame?.undo)?.count;
    const known = this.events.length;
    if (push.log) this.#note(push.log);
    this.frame = { ...this.frame, ...push };
    this.connected = true;
    const news = this.events.slice(Math.min(known, push.log?.from ?? known));
    this.#onchange(this, follows ? news : null);
  }

  /** @param {Log} log */
  #note({ from, kept = 0, events }) {
    this.events.length = Math.min(this.events.length, kept);
    events.forEach((event, index) => (this.events[from + index] = event));
  }

  async fetchEarlierEvents() {
    const [before, log] = [this.frame?.log, await this.ask("log")];
    if (this.frame?.log === before) this.#note(log);
    this.#onchange(this, []);
  }

  /**
   * @param {string} route
   * @param {unknown} [body]
   */
  ask(route, body) {
    const joint = route.includes("?") ? "&" : "?";
    const seat = this.seat ? `${joint}for=${encodeURIComponent(this.seat)}` : "";
    return api(`games/${this.game}/${route}${seat}`, { token: this.token, body });
  }

  /**
   * Asks something on which a turn's controls rest, for as long as that turn lasts.
   * @param {string} route
   * @param {string | null} stamp
   */
  askInTurn(route, stamp) {
    return insist(() => this.ask(route), () => !this.refusal && this.frame?.stamp === stamp);
  }

  /**
   * Sends an action until it is answered. Its id makes it count once, however often it is sent.
   * @param {string} action
   * @param {string | null} seen the stamp of the frame on which it was chosen
   */
  act(action, seen) {
    const id = randomWord();
    return insist(() => this.ask("act", { action, id, seen }));
  }
}
