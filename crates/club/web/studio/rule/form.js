// The rule form: sentences that are put together from menus.

import { button, fill, h } from "../../lib/dom.js";
import { field, headingFields, input, menu, removeButton } from "../controls.js";
import { IDEAS } from "./ideas.js";
import { pickPoints } from "./picker.js";
import {
  fromWords, makesSense, momentOf, partsOf, phrasesAt, tidied, usualClause,
} from "./sentence.js";

/** @typedef {import("./sentence.js").Sentence} Sentence */
/** @typedef {import("./sentence.js").Clause} Clause */
/** @typedef {import("./vocabulary.js").Moment} Moment */

const SIZES = ["5", "7", "9", "11", "13", "19"];
/** Points are picked on this board unless the form names another. */
const USUAL_SIZE = "9";
/** What each kind of slot is called, for those who cannot see the sentence. */
const LABELS = new Map(Object.entries({
  when: "When", condition: "If", deed: "Then", place: "Where", player: "Who", holder: "Who",
  count: "How many", number: "How many", amount: "How much", text: "Words", name: "Its name",
}));

export class RuleForm {
  #sentences = h("ol", { class: "stack" });
  #settings = h("div", { class: "fields" });
  #form;
  #changed;

  /**
   * @param {import("./script.js").RuleForm} form
   * @param {() => void} changed
   */
  constructor(form, changed) {
    this.#form = form;
    this.#changed = changed;
    const add = (/** @type {string} */ words) =>
      this.#edit(() => form.sentences.push(fromWords(words)));
    const ideas = menu([["", "Add an idea…"], ...IDEAS.map(([idea, words]) => [words, idea])], "",
      (words) => {
        ideas.value = "";
        add(words);
      }, { "aria-label": "Add an idea" });
    const blank = "When a stone is played: let the player move again.";
    this.element = h("div", { class: "stack" },
      headingFields(form, changed, "The sentences below, if you leave this empty"),
      this.#sentences,
      h("div", { class: "row entry" }, button("Add a sentence", () => add(blank)), ideas),
      this.#settings,
    );
    this.#draw();
  }

  /** @param {() => unknown} change one that alters the form's shape */
  #edit(change) {
    const controls = () => [...this.#sentences.querySelectorAll("select")];
    const focused = controls().findIndex((it) => it === document.activeElement);
    change();
    this.#draw();
    controls()[focused]?.focus();
    this.#changed();
  }

  #draw() {
    const form = this.#form;
    const empty = !form.sentences.length && h("li", { class: "muted" },
      "This is plain go so far. Say how your game differs, one sentence at a time.");
    fill(this.#sentences, form.sentences.map((it, index) => this.#sentence(it, index)), empty);
    const sizes = [...new Set([...SIZES, form.size || USUAL_SIZE])]
      .map((size) => [size, `${size}×${size}`]);
    const setKomi = (/** @type {string} */ typed) => {
      form.komi = typed && String(Math.round(Number(tidied("amount", typed)) * 2) / 2);
      this.#changed();
    };
    fill(this.#settings,
      field("Board", menu([["", "Any"], ...sizes], form.size,
        (size) => this.#edit(() => (form.size = size)))),
      field("Komi", input(form.komi, setKomi, { type: "number", step: 0.5, placeholder: "7.5" })),
    );
  }

  /**
   * @param {Sentence} sentence
   * @param {number} index
   */
  #sentence(sentence, index) {
    const moment = momentOf(sentence);
    const first = (/** @type {string} */ kind) => usualClause(phrasesAt(kind, moment)[0], moment);
    const lines = (/** @type {string} */ kind, /** @type {Clause[]} */ list, least = 0) =>
      list.map((clause, at) => h("div", { class: "clause" },
        h("b", {}, at ? "and" : kind === "deed" ? "then" : "if"),
        h("span", {}, this.#clause(kind, clause, moment, (it) => (list[at] = it))),
        list.length > least && removeButton("Remove this line",
          () => this.#edit(() => list.splice(at, 1))),
      ));
    const more = (/** @type {string} */ label, /** @type {() => unknown} */ add) =>
      moment !== "always" && button(label, () => this.#edit(add), { class: "quiet small" });
    return h("li", { class: "card sentence", "aria-label": `Sentence ${index + 1}` },
      h("div", { class: "clause" },
        h("span", {}, this.#clause("when", sentence.when, moment, (it) => retime(sentence, it))),
        removeButton("Remove this sentence",
          () => this.#edit(() => this.#form.sentences.splice(index, 1))),
      ),
      lines("condition", sentence.conditions),
      lines("deed", sentence.deeds, 1),
      h("div", { class: "row" },
        more("+ if", () => sentence.conditions.push(first("condition"))),
        more("+ then", () => sentence.deeds.push(first("deed"))),
      ),
    );
  }

  /**
   * A phrase's first words are its menu, and its slots follow in their places.
   * @param {string} kind
   * @param {Clause} clause
   * @param {Moment} moment
   * @param {(clause: Clause) => unknown} replace
   * @returns {Child}
   */
  #clause(kind, clause, moment, replace) {
    const [phrases, { lead, slots }] = [phrasesAt(kind, moment), partsOf(clause.phrase)];
    const choices = phrases.map(({ words }, at) => [String(at), words.replace(/\{.*?\}/g, "…")]);
    const choose = (/** @type {string} */ at) =>
      this.#edit(() => replace(usualClause(phrases[Number(at)], moment)));
    const label = { "aria-label": LABELS.get(kind) ?? kind };
    return [
      h("span", { class: "choice" }, h("span", { "aria-hidden": "true" }, lead),
        menu(choices, String(phrases.indexOf(clause.phrase)), choose, label)),
      slots.map((slot, at) => {
        const filling = clause.slots[at];
        const put = (/** @type {Clause | string} */ it) => (clause.slots[at] = it);
        const control = typeof filling === "string"
          ? this.#literal(slot.kind, filling, put)
          : this.#clause(slot.kind, filling, moment, put);
        return [at === 0 && " ", control, slot.after];
      }),
    ];
  }

  /**
   * @param {string} kind
   * @param {string} value
   * @param {(value: string) => unknown} put
   */
  #literal(kind, value, put) {
    if (kind === "points") {
      const pick = async () => {
        const size = this.#form.size || USUAL_SIZE;
        const names = await pickPoints(size, value.split(" "));
        if (names) this.#edit(() => [put(names.join(" ") || "none"), (this.#form.size = size)]);
      };
      return value === "none"
        ? button("Pick on the board", pick, { class: "small primary" })
        : button(value, pick, { class: "small", title: "Pick other points" });
    }
    const type = ["name", "text"].includes(kind) ? "text" : "number";
    const step = kind === "amount" && 0.5;
    const element = input(value, (typed) => {
      put(tidied(kind, typed));
      this.#changed();
    }, { type, step, class: `slot-${kind}`, "aria-label": LABELS.get(kind) });
    element.addEventListener("change", () => (element.value = tidied(kind, element.value)));
    return element;
  }
}

/**
 * Gives a sentence another moment, and keeps what still makes sense then.
 * @param {Sentence} sentence
 * @param {Clause} when
 */
function retime(sentence, when) {
  sentence.when = when;
  const moment = momentOf(sentence);
  const fits = (/** @type {Clause} */ clause) => makesSense(clause, moment);
  sentence.conditions = moment === "always" ? [] : sentence.conditions.filter(fits);
  sentence.deeds = sentence.deeds.filter(fits);
  if (!sentence.deeds.length) sentence.deeds = [usualClause(phrasesAt("deed", moment)[0], moment)];
}
