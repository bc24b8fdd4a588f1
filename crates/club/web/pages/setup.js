// Making a game. The form is built from what the chosen rules declare.

import { stoneIcon } from "../board/paint.js";
import { api } from "../lib/api.js";
import { messageOf } from "../lib/dialogs.js";
import { button, fill, form, h, refill } from "../lib/dom.js";
import { capitalised, labelled, phrase } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { organise, organisersClub, showPage } from "./chrome.js";
import { clockFields, occupantField, optionField } from "./fields.js";
import { families } from "./rules.js";

/** The common options that are not folded away. */
const PROMINENT = ["size", "komi", "handicap"];

/** @param {string} value */
const quoted = (value) => `"${value.replaceAll('"', '""')}"`;

class SetupPage {
  #chosen = new URLSearchParams(location.search).get("rules")?.split(/[ +]/) ?? [];
  /** The options that the organiser has touched. @type {Map<string, string>} */
  #settings = new Map();
  /** @type {Map<string, ReturnType<typeof occupantField>>} */
  #occupants = new Map();
  #clock = clockFields();
  #stage = new Stage();
  #ruleList = h("ul", { class: "chosen-rules" });
  #options = h("div", { class: "fields" });
  #moreOptions = h("div", { class: "fields" });
  #seats = h("div", { class: "fields seats" });
  #title = h("h2");
  #problem = h("p", { class: "problem", role: "alert" });
  #start = h("button", { class: "primary wide" }, "Create the game");
  #club;
  #rules;

  /**
   * @param {Club} club
   * @param {Rule[]} rules
   */
  constructor(club, rules) {
    this.#club = club;
    this.#rules = rules;
    const card = (/** @type {string} */ title, /** @type {Child} */ content) =>
      h("section", { class: "card" }, h("h2", {}, title), content);
    const more = h("details", {}, h("summary", {}, "More options"), this.#moreOptions);
    const summary = [this.#title, this.#stage.element, this.#problem, this.#start];
    const fields = form(() => this.#create(), { class: "split", novalidate: true },
      h("div", { class: "stack" },
        card("Rules", [this.#ruleList, this.#picker()]),
        card("Options", [this.#options, more]),
        card("Seats and time", [this.#seats, this.#clock.element]),
      ),
      h("aside", { class: "card stack" }, summary),
    );
    showPage("New game", club, h("h1", {}, "New game"), fields);
    this.#choose(this.#chosen);
  }

  #picker() {
    const option = (/** @type {Rule} */ rule) => h("option", { value: rule.name }, rule.title);
    const picker = h("select", { "aria-label": "Add a rule" },
      h("option", { value: "" }, "Add a rule…"),
      families(this.#rules).map(([label, some]) =>
        h("optgroup", { label }, some.map(option))),
    );
    picker.addEventListener("change", () => {
      this.#choose([...this.#chosen, picker.value]);
      picker.value = "";
    });
    return picker;
  }

  /** @param {string[]} names */
  #choose(names) {
    const rules = [...new Set(names)].flatMap((name) =>
      this.#rules.filter((rule) => rule.name === name && rule.family));
    this.#chosen = rules.map((rule) => rule.name);
    const item = (/** @type {Rule} */ { name, title, summary }) => h("li", {},
      h("div", {}, h("strong", {}, title), h("small", {}, phrase(summary))),
      button("×", () => this.#choose(this.#chosen.filter((it) => it !== name)), {
        class: "quiet", "aria-label": `Remove ${title}`,
      }),
    );
    const plain = h("li", { class: "muted" }, "Plain go. Add as many rules as will combine.");
    fill(this.#ruleList, rules.length ? rules.map(item) : plain);
    void this.#preview(true);
  }

  /** @param {Map<string, string>} settings */
  #line(settings = this.#settings) {
    const variant = this.#chosen.join("+") || this.#rules.find((rule) => !rule.family)?.name;
    const options = [...settings].map(([key, value]) => `${key}=${quoted(value)}`);
    return [variant, ...options].join(" ");
  }

  /** Asks the server what the game would be. Settings that new rules do not know are dropped. */
  async #preview(rulesChanged = false) {
    const asked = this.#line();
    try {
      if (rulesChanged && this.#settings.size) {
        /** @type {Preview} */
        const bare = await organise("preview", { new: this.#line(new Map()) });
        if (asked !== this.#line()) return;
        const known = bare.fields.map((field) => field.name);
        this.#settings = new Map([...this.#settings].filter(([key]) => known.includes(key)));
        this.#show(bare);
        return void this.#preview();
      }
      const preview = await organise("preview", { new: asked });
      if (asked === this.#line()) this.#show(preview);
    } catch (error) {
      if (asked === this.#line()) fill(this.#problem, phrase(capitalised(messageOf(error))));
    }
  }

  /** @param {Preview} preview */
  #show({ title, fields, scene }) {
    fill(this.#problem);
    this.#title.textContent = title;
    this.#stage.show(scene, null);
    const isProminent = (/** @type {Field} */ it) => !it.common || PROMINENT.includes(it.name);
    this.#showFields(this.#options, fields.filter(isProminent));
    this.#showFields(this.#moreOptions, fields.filter((it) => !isProminent(it)));
    refill(this.#seats, scene.seats, () => {
      const known = this.#occupants;
      this.#occupants = new Map();
      return scene.seats.map(({ seat, colour, official }) => {
        const field = known.get(seat) ?? occupantField(this.#club, official ? "link" : "open");
        this.#occupants.set(seat, field);
        const label = h("span", {}, stoneIcon(colour), labelled(seat));
        return h("label", { class: "field" }, label, field.element);
      });
    });
  }

  /**
   * Fields stay as they are where only values have changed, so that typing is not interrupted.
   * @param {HTMLElement} parent
   * @param {Field[]} fields
   */
  #showFields(parent, fields) {
    const draw = (/** @type {Field} */ field) => optionField(field, (value) => {
      if (value) this.#settings.set(field.name, value);
      else this.#settings.delete(field.name);
      void this.#preview();
    });
    refill(parent, fields.map((field) => ({ ...field, value: null })), () => fields.map(draw));
    for (const { name, value } of fields) {
      const input = /** @type {HTMLInputElement} */ (document.getElementById(`option-${name}`));
      if (input !== document.activeElement) input.value = this.#settings.get(name) ?? value;
    }
  }

  async #create() {
    this.#start.disabled = true;
    try {
      await this.#preview();
      const seats = Object.fromEntries([...this.#occupants].map(([seat, it]) => [seat, it.read()]));
      const order = { new: this.#line(), clock: this.#clock.read(), seats };
      const { id } = await organise("games", order);
      location.href = `/games/${id}/seats`;
    } catch (error) {
      this.#start.disabled = false;
      fill(this.#problem, phrase(capitalised(messageOf(error))));
    }
  }
}

export async function setupPage() {
  const [club, { rules }] = await Promise.all([organisersClub(), api("rules")]);
  return club && new SetupPage(club, rules);
}
