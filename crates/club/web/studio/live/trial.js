// The game on the live board. The server keeps none of it: every question brings all its steps.

import { recall, remember } from "../../lib/keyring.js";
import { organise } from "../../lib/organiser.js";
import { setting } from "../../lib/words.js";

/** @typedef {string | {minutes: number}} Step */

/** The most turns that the bot takes before a person has one. */
const MOST_BOT_TURNS = 12;

/**
 * Asks about plain go, or about it with other rules.
 * @param {string} question
 * @param {{with?: string[], settings?: string[]}} trial
 */
export function askPlainly(question, trial) {
  return organise(`trial/${question}`, { work: { name: "plain-go", text: "" }, ...trial });
}

export class Trial {
  /** @type {Step[]} */
  steps = [];
  /** @type {Record<string, string>} */
  settings = {};
  /** Another rule to play it with, the seat that looks at the board, and the bot's seat. */
  choices = { with: "", seat: "", bot: "" };
  seed = 1;
  /** @type {TrialReport | null} */
  report = null;
  /** Why there is no game. @type {unknown} */
  failure = null;
  /** No seat is being entered for. */
  seat = undefined;
  /** Whether the last step was refused as it was tried, and so makes way for the next. */
  #endsInTry = false;
  #asked = 0;
  #key;
  #work;
  #onchange;

  /**
   * @param {string} id the draft's
   * @param {() => Work} work
   * @param {() => void} onchange
   */
  constructor(id, work, onchange) {
    this.#key = `trial ${id}`;
    this.#work = work;
    this.#onchange = onchange;
    Object.assign(this, JSON.parse(recall(this.#key) ?? "{}"));
  }

  get frame() {
    return this.report?.frame ?? null;
  }

  get request() {
    return {
      work: { ...this.#work(), tests: "" },
      with: [this.choices.with].filter(Boolean),
      settings: Object.entries({ ...this.settings, seed: this.seed }).map((it) => it.join("=")),
      steps: this.steps,
      seat: this.choices.seat || null,
    };
  }

  /**
   * Answers what a table is asked. With a body, `proposal` is adopted.
   * @param {string} question
   * @param {unknown} [body]
   */
  async ask(question, body) {
    const reply = await organise(`trial/${question}`, this.request);
    if (body) await this.take(...reply.actions.map((/** @type {string} */ it) => this.#line(it)));
    return reply;
  }

  /** @param {string} question */
  askInTurn(question) {
    return this.ask(question);
  }

  /** @param {string} action */
  #line(action) {
    return `${this.frame?.you} ${action}`;
  }

  /** @param {string} action */
  async act(action) {
    await this.take(this.#line(action));
    await this.letBotAnswer();
  }

  /** @param {...Step} steps */
  async take(...steps) {
    const isStillRefused = this.#endsInTry && this.report?.refusals.at(-1);
    this.steps = [...this.steps.slice(0, isStillRefused ? -1 : undefined), ...steps];
    await this.replay();
    this.#endsInTry = Boolean(this.report?.refusals.at(-1));
  }

  /** @param {string | undefined} seat */
  async letBotPlay(seat) {
    await this.take(...(await organise("trial/bot", { ...this.request, seat })).lines);
  }

  async letBotAnswer() {
    const { bot } = this.choices;
    for (let turns = 0; turns < MOST_BOT_TURNS && this.frame?.toAct.includes(bot); turns++) {
      await this.letBotPlay(bot);
    }
  }

  /** Takes back the last step that was not the bot's, with those of the bot's that followed. */
  takeBack() {
    const { bot } = this.choices;
    while (bot && String(this.steps.at(-1)).startsWith(`${bot} `)) this.steps.pop();
    return this.#restart(this.steps.slice(0, -1));
  }

  /** The lot falls differently each time, so that other cards come up. */
  async startAgain() {
    this.seed++;
    await this.#restart([]);
    await this.letBotAnswer();
  }

  /** @param {Step[]} steps */
  #restart(steps) {
    [this.steps, this.#endsInTry] = [steps, false];
    return this.replay();
  }

  /** Makes a table for the rule that only the organiser's list shows, and opens its links. */
  async openTable() {
    const { name, text } = this.#work();
    const rules = [name, ...this.request.with].join("+");
    const line = [rules, ...Object.entries(this.settings).map(setting)].join(" ");
    const { id } = await organise("games", { new: line, draft: { name, text } });
    location.href = `/games/${id}/manage`;
  }

  /** Plays the steps under the draft as it stands now. */
  async replay() {
    const [{ steps, settings, choices, seed }, number] = [this, ++this.#asked];
    remember(this.#key, JSON.stringify({ steps, settings, choices, seed }));
    const [report, failure] = await this.ask("report").then((it) => [it, null], (it) => [null, it]);
    if (number < this.#asked) return;
    if (report) report.frame.stamp = report.frame.result ? null : String(number);
    [this.report, this.failure] = [report, failure];
    this.#onchange();
  }
}
