// Taking in a list of entrants as it was typed, pasted or saved, and showing what was understood.

import { messageOf } from "../lib/dialogs.js";
import { fill, h, select } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { capitalised, counted, tags } from "../lib/words.js";
import { dayOf } from "./dates.js";

const TYPING_PAUSE = 250;
const DOUBTS = {
  "no-name": "Not taken for a name",
  duplicate: "On the list already",
  "too-long": "Too long for a name",
};

/**
 * An event's list as columns under a heading, which leave nothing to guess.
 * @param {ClubEvent} event
 */
function asText({ entrants }) {
  const cell = (/** @type {string} */ name) =>
    `"${/^\p{L}/u.test(name) ? "" : "'"}${name.replaceAll('"', '""')}"`;
  const rows = entrants.filter((it) => !it.removed)
    .map(({ name, rank }) => `${cell(name)},${rank ?? ""}`);
  return ["Name,Rank", ...rows, ""].join("\n");
}

export class ListField {
  #text = h("textarea", { rows: 6, required: true, autocomplete: "off" });
  #total = h("p", { role: "status" });
  #preview = h("ul", { class: "understood", "aria-label": "What was understood" });
  /** The rows in the preview, each with its box. @type {[ListRow, HTMLInputElement][]} */
  #rows = [];
  /** What the preview was made from. */
  #shown = "";
  #timer = 0;
  #query;
  element;

  /**
   * @param {Club} club
   * @param {() => {teams: boolean, event?: string}} purpose what the list is for
   */
  constructor(club, purpose) {
    this.#query = () => `teams=${purpose().teams}&event=${purpose().event ?? ""}`;
    this.#text.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.refresh(), TYPING_PAUSE);
    });
    this.#preview.addEventListener("change", () => this.#count());
    const earlier = club.events.filter(({ id }) => id !== purpose().event);
    this.element = h("div", { class: "stack" },
      h("label", { class: "field" }, "Names, typed or pasted", this.#text),
      h("div", { class: "row entry" }, earlier.length > 0 && this.#reuse(earlier), this.#upload()),
      this.#total,
      this.#preview,
    );
  }

  /** @param {Club["events"]} events */
  #reuse(events) {
    const choices = events.map(({ id, name, date }) =>
      [id, [name, dayOf(date)].filter(Boolean).join(", ")]);
    const choice = select([["", "Use an earlier list…"], ...choices], "", {
      "aria-label": "Use an earlier list",
    });
    choice.addEventListener("change", async () => {
      const id = choice.value;
      choice.value = "";
      if (id) await this.#use(asText(await organise(`events/${id}`)));
    });
    return choice;
  }

  #upload() {
    const input = h("input", { type: "file", class: "unseen", "aria-label": "Upload a list" });
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      // The server knows the encodings in which spreadsheets save.
      const read = file && organise("entrants", file).finally(() => (input.value = ""));
      if (read) await this.#use((await read).text);
    });
    return h("label", { class: "button" }, "Upload", input);
  }

  /**
   * A whole list goes above what has been typed, which is then read under its heading.
   * @param {string} list
   */
  #use(list) {
    this.#text.value = `${list.trimEnd()}\n${this.#text.value}`;
    return this.refresh();
  }

  get #wanted() {
    return this.#query() + this.#text.value;
  }

  /** Brings the preview up to date. */
  refresh() {
    return this.#read().catch((error) => fill(this.#total, capitalised(messageOf(error))));
  }

  async #read() {
    const wanted = this.#wanted;
    if (wanted === this.#shown) return;
    /** @type {{rows: ListRow[]}} */
    const { rows } = await organise(`entrants?${this.#query()}`, new Blob([this.#text.value]));
    if (wanted !== this.#wanted || wanted === this.#shown) return;
    const changed = this.#rows.filter(([row, box]) => box.checked === Boolean(row.doubt));
    this.#rows = rows.map((row) => {
      const isChanged = changed.some(([it]) => it.name === row.name && it.doubt === row.doubt);
      const disabled = row.doubt !== null && row.doubt !== "no-name";
      return [row, h("input", { type: "checkbox", checked: !row.doubt !== isChanged, disabled })];
    });
    fill(this.#preview, this.#rows.map(([{ name, rank, unused, doubt }, box]) =>
      h("li", {}, h("label", {}, box, h("span", {}, name, " ", tags([rank]))),
        doubt && h("small", {}, DOUBTS[doubt]),
        !doubt && unused.length > 0 && h("small", {}, `Not used: ${unused.join(", ")}`),
      )));
    this.#shown = wanted;
    this.#count();
  }

  get #chosen() {
    return this.#rows.filter(([, box]) => box.checked).map(([{ name, rank }]) => ({ name, rank }));
  }

  #count() {
    const [taken, left] = [this.#chosen.length, this.#rows.length - this.#chosen.length];
    const rest = left > 0 && `, ${counted(left, "row")} left out`;
    fill(this.#total, taken + left > 0 && [h("strong", {}, counted(taken, "entrant")), rest]);
  }

  /** The entrants to save. A row is never left out before the organiser has been shown that. */
  async entrants() {
    const wasShown = this.#wanted === this.#shown;
    await this.#read();
    if (this.#wanted !== this.#shown || (!wasShown && this.#chosen.length < this.#rows.length)) {
      throw new Error("some rows are left out; look at the list, and press again");
    }
    return this.#chosen;
  }
}
