// The caller's form: a rule or free text, for how long, and to which tables.

import { insist } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { button, fill, form, h, once, refill, select } from "../lib/dom.js";
import { organise, organiseOnce } from "../lib/organiser.js";
import { phrase, setting, whoPlays } from "../lib/words.js";
import { optionField, ruleOptions } from "../pages/fields.js";
import { families } from "../pages/rules.js";

const UNITS = [["minutes", "Minutes"], ["moves", "Moves"], ["", "Until I end it"]];

export class DecreeForm {
  #modes = h("div", { class: "segments", role: "group" });
  #what = h("div", { class: "stack" });
  #rule = h("select", { required: true, "aria-label": "Rule" });
  #summary = h("p", { class: "muted" });
  #options = h("div", { class: "fields" });
  /** The options that the caller has touched. @type {Map<string, string>} */
  #settings = new Map();
  #text = h("input", { required: true, maxlength: 300, placeholder: "Play with your other hand" });
  #unit = select(UNITS, "minutes");
  #count = h("input", { type: "number", required: true, min: 0, step: "any", value: 5 });
  #table = h("select");
  #send = h("button", { class: "primary" });
  #isText = false;
  #rules;
  element;

  /**
   * @param {Rule[]} rules
   * @param {() => Promise<void>} refresh
   */
  constructor(rules, refresh) {
    this.#rules = rules;
    this.#listRules([]);
    void organise("room/misfits").then(({ misfits }) => this.#listRules(misfits));
    this.#rule.addEventListener("change", () => this.#chooseRule());
    const count = h("label", { class: "field" }, "How many", this.#count);
    this.#unit.addEventListener("change", () => {
      count.hidden = this.#count.disabled = !this.#unit.value;
    });
    const call = () => once(this.#send, () => this.#call().then(refresh));
    this.element = form(call, { class: "stack" },
      this.#modes,
      this.#what,
      h("div", { class: "fields" }, h("label", { class: "field" }, "Lasts", this.#unit), count),
      h("label", { class: "field" }, "Goes to", this.#table),
      this.#send,
    );
    this.#chooseMode(false);
  }

  /**
   * The families with the most to decree come first, and the rules that no table can take last.
   * @param {string[]} misfits
   */
  #listRules(misfits) {
    const [chosen, rules] = [this.#rule.value, this.#rules.filter((rule) => rule.family)];
    const unfit = rules.filter((rule) => misfits.includes(rule.name));
    const groups = families(rules.filter((rule) => !unfit.includes(rule)));
    groups.sort(([, a], [, b]) => b.length - a.length);
    if (unfit.length) groups.push(["Only for wooden boards", unfit]);
    fill(this.#rule, ruleOptions("Choose a rule…", groups));
    this.#rule.value = chosen;
  }

  /** @param {Listed[]} tables */
  showTables(tables) {
    const choices = tables.filter((table) => table.called).map((table) =>
      [table.id, [`Table ${table.number}`, whoPlays(table)].filter(Boolean).join(": ")]);
    const [chosen, label] = [this.#table.value, this.#table.selectedOptions[0]?.text];
    // A call that was meant for one table must not go to all because that game has just ended.
    if (chosen && choices.every(([id]) => id !== chosen)) choices.push([chosen, label]);
    refill(this.#table, choices, () =>
      [...select([["", "The whole room"], ...choices], "").options]);
    this.#table.value = chosen;
  }

  /** @param {boolean} isText */
  #chooseMode(isText) {
    this.#isText = isText;
    const mode = (/** @type {string} */ label, /** @type {boolean} */ value) =>
      button(label, () => this.#chooseMode(value), { "aria-pressed": String(value === isText) });
    fill(this.#modes, mode("A rule", false), mode("Free text", true));
    fill(this.#what, isText
      ? h("label", { class: "field" }, "What to say", this.#text)
      : [this.#rule, this.#summary, this.#options]);
    this.#send.textContent = isText ? "Announce" : "Decree";
  }

  #chooseRule() {
    const name = this.#rule.value;
    fill(this.#summary, phrase(this.#rules.find((rule) => rule.name === name)?.summary ?? ""));
    refill(this.#options, null, () => null);
    this.#settings.clear();
    return name && this.#showOptions();
  }

  get #draft() {
    return { rule: this.#rule.value, settings: [...this.#settings].filter(([, value]) => value) };
  }

  /** An option's values may depend on the others, so the fields are asked for after each change. */
  async #showOptions() {
    const draft = this.#draft;
    // What is wrong with a setting is told when it is decreed.
    /** @type {{fields: Field[]} | null} */
    const reply = await insist(() => organise("room/fields", draft)).catch(() => null);
    if (!reply || JSON.stringify(draft) !== JSON.stringify(this.#draft)) return;
    const names = reply.fields.map((field) => field.name);
    this.#settings = new Map(draft.settings.filter(([name]) => names.includes(name)));
    const draw = (/** @type {Field} */ field) => optionField(field, (value) => {
      if (draft.rule !== this.#rule.value) return;
      this.#settings.set(field.name, value);
      void this.#showOptions();
    });
    // A field that is being typed in stays, unless more than its own value has changed.
    const shape = reply.fields.map((field) => ({ ...field, value: null }));
    refill(this.#options, shape, () => reply.fields.map(draw));
    for (const { name, value } of reply.fields) {
      const input = /** @type {HTMLInputElement} */ (document.getElementById(`option-${name}`));
      if (input && input !== document.activeElement) input.value = value;
    }
  }

  async #call() {
    const rule = [this.#rule.value, ...this.#draft.settings.map(setting)].join(" ");
    const unit = this.#unit.value;
    const count = Number(this.#count.value);
    await organiseOnce("room/calls", {
      ...(this.#isText ? { text: this.#text.value } : { rule }),
      ...(unit && { [unit]: unit === "moves" ? Math.ceil(count) : count }),
      table: this.#table.value || null,
    });
    toast(this.#isText ? "Announced" : "Decreed");
    this.#text.value = "";
    scrollTo({ top: 0, behavior: "smooth" });
  }
}
