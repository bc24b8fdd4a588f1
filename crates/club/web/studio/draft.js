// A draft as it is being changed. Each change is kept on this device at once, and by the server
// when typing pauses.

import { isRefusal, randomWord } from "../lib/api.js";
import { messageOf } from "../lib/dialogs.js";
import { recall, remember } from "../lib/keyring.js";
import { organise } from "../lib/organiser.js";

/** In milliseconds. Changes that follow each other within a pause are also undone together. */
const [PAUSE, RETRY] = [700, 3000];

/**
 * Makes a draft, and gives the address of its page.
 * @param {Omit<Work, "tests">} work
 */
export async function createDraft(work) {
  const id = randomWord().slice(0, 16);
  await organise(`drafts/${id}`, work);
  return `/studio/${id}`;
}

export class Draft {
  /** @type {Work[]} */
  #earlier = [];
  #changedAt = -Infinity;
  #timer = 0;
  /** Saves follow one another, so that an earlier one never lands last. */
  #saving = Promise.resolve();
  /** @type {(state: string) => void} */
  onstate = () => {};

  /**
   * @param {string} id
   * @param {Work} work
   */
  constructor(id, work) {
    this.id = id;
    this.work = work;
  }

  /**
   * What this device could not send comes after the server's latest version.
   * @param {string} id
   */
  static async open(id) {
    const { draft } = await organise(`drafts/${id}`);
    const unsent = recall(`unsent ${id}`);
    const opened = new Draft(id, unsent ? JSON.parse(unsent) : draft);
    if (unsent) await opened.save();
    return opened;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * @param {Partial<Work>} change
   * @param {boolean} [isTyped] whether it may be undone together with the one before
   */
  change(change, isTyped = false) {
    const now = performance.now();
    if (!isTyped || now - this.#changedAt > PAUSE) this.#earlier.push(this.work);
    this.#changedAt = isTyped ? now : -Infinity;
    this.#become({ ...this.work, ...change });
  }

  undo() {
    this.#changedAt = -Infinity;
    this.#become(this.#earlier.pop() ?? this.work);
  }

  /** @param {Work} work */
  #become(work) {
    this.work = work;
    remember(`unsent ${this.id}`, JSON.stringify(work));
    this.onstate("Saving…");
    this.#saveIn(PAUSE);
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.save().catch(() => {}), delay);
  }

  /** Sends it now. */
  save() {
    clearTimeout(this.#timer);
    this.#saving = this.#saving.catch(() => {}).then(() => this.#send());
    return this.#saving;
  }

  async #send() {
    const { work } = this;
    try {
      await organise(`drafts/${this.id}`, work);
    } catch (error) {
      this.onstate(`Kept on this device only: ${messageOf(error)}`);
      if (!isRefusal(error, "too-large")) this.#saveIn(RETRY);
      throw error;
    }
    if (work !== this.work) return;
    remember(`unsent ${this.id}`, "");
    this.onstate("Saved");
  }
}
