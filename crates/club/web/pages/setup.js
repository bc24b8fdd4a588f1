// Making a game, many alike, or an event's next round.
// The form is built from what the chosen rules declare.

import { stoneIcon } from "../board/paint.js";
import { api } from "../lib/api.js";
import { messageOf } from "../lib/dialogs.js";
import { button, fill, form, h, refill } from "../lib/dom.js";
import { organise, organiseOnce } from "../lib/organiser.js";
import { capitalised, labelled, phrase, setting } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { card, organisersClub, showPage } from "./chrome.js";
import { clockFields, occupantField, optionField, ruleOptions } from "./fields.js";
import { families } from "./rules.js";
import { sheetLink } from "./sheet.js";

/** The common options that are not folded away. */
const PROMINENT = ["size", "komi", "handicap"];

/**
 * The rules and the options of a `new` line.
 * @param {string} line
 */
function parsed(line) {
  const options = [...line.matchAll(/ (\w+)=(?:"((?:[^"]|"")*)"|(\S*))/g)];
  const settings = new Map(options.map(([, key, quoted, bare]) =>
    [key, bare ?? quoted.replaceAll('""', '"')]));
  return { names: line.split(" ")[0].split("+"), settings };
}

class SetupPage {
  /** @type {string[]} */
  #chosen = [];
  /** The options that the organiser has touched. @type {Map<string, string>} */
  #settings = new Map();
  /** @type {Map<string, ReturnType<typeof occupantField>>} */
  #occupants = new Map();
  #count = h("input", { type: "number", min: 1, max: 200, value: 1 });
  #byName = h("input", { type: "checkbox" });
  #stage = new Stage();
  #ruleList = h("ul", { class: "chosen-rules" });
  #options = h("div", { class: "fields" });
  #moreOptions = h("div", { class: "fields" });
  #seats = h("div", { class: "fields seats" });
  #title = h("h2");
  #problem = h("p", { class: "problem", role: "alert" });
  #start = h("button", { class: "primary wide" });
  #clock;
  #club;
  #event;
  #rules;

  /**
   * @param {Club} club
   * @param {Rule[]} rules
   * @param {ClubEvent | null} event the one whose next round this is, which begins like its last
   */
  constructor(club, rules, event) {
    this.#club = club;
    this.#rules = rules;
    this.#event = event;
    const last = event?.last;
    // In an address the `+` between two rules reads as a space, like that before an option.
    const wanted = new URLSearchParams(location.search).get("rules")?.replace(/ (?!\w+=)/g, "+");
    const { names, settings } = parsed(last?.order.new ?? wanted ?? "");
    this.#settings = settings;
    this.#clock = clockFields(last?.order.clock ?? null);
    this.#byName.checked = last?.open ?? true;
    this.#count.addEventListener("input", () => this.#label());

    const more = h("details", {}, h("summary", {}, "More options"), this.#moreOptions);
    const count = h("label", { class: "field" }, "Tables", this.#count);
    const seating = event
      ? h("div", { class: "choices" }, h("label", {}, this.#byName,
        "Players may take their seats by name from the list of tables"))
      : [h("div", { class: "fields" }, count), this.#seats];
    const summary = [this.#title, this.#stage.element, this.#problem, this.#start];
    const fields = form(() => this.#create(), { class: "split", novalidate: true },
      h("div", { class: "stack" },
        card("Rules", this.#ruleList, this.#picker()),
        card("Options", this.#options, more),
        card("Seats and time", seating, this.#clock.element),
      ),
      h("aside", { class: "card stack" }, summary),
    );
    const title = event ? `${event.name}, round ${event.rounds.length + 1}` : "New game";
    showPage(title, club, h("h1", {}, title), fields);
    this.#label();
    this.#choose(names);
  }

  #label() {
    const count = Number(this.#count.value);
    const games = count > 1 ? `Create ${count} games` : "Create the game";
    this.#start.textContent = this.#event ? "Pair the round" : games;
  }

  #picker() {
    const picker = h("select", { "aria-label": "Add a rule" },
      ruleOptions("Add a rule…", families(this.#rules)));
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
    return [variant, ...[...settings].map(setting)].join(" ");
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
    const focused = document.activeElement;
    refill(parent, fields.map((field) => ({ ...field, value: null })), () => fields.map(draw));
    if (focused instanceof HTMLInputElement && !focused.isConnected) {
      document.getElementById(focused.id)?.replaceWith(focused);
      focused.focus();
    }
    for (const { name, value } of fields) {
      const input = /** @type {HTMLInputElement} */ (document.getElementById(`option-${name}`));
      if (input !== document.activeElement) input.value = this.#settings.get(name) ?? value;
    }
  }

  async #create() {
    this.#start.disabled = true;
    try {
      await this.#preview();
      location.href = await this.#order();
    } catch (error) {
      this.#start.disabled = false;
      fill(this.#problem, phrase(capitalised(messageOf(error))));
    }
  }

  /** Makes the games, and returns the page that shows them. */
  async #order() {
    const [event, count] = [this.#event, Math.max(0, Math.round(Number(this.#count.value)))];
    const game = { new: this.#line(), clock: this.#clock.read() };
    if (event) {
      const round = { number: event.rounds.length + 1, order: game, open: this.#byName.checked };
      await organiseOnce(`events/${event.id}/rounds`, round);
      return `/events/${event.id}`;
    }
    const seats = Object.fromEntries([...this.#occupants].map(([seat, it]) => [seat, it.read()]));
    const { ids } = await organiseOnce("tables", { order: { ...game, seats }, count });
    return count > 1 ? sheetLink(ids) : `/games/${ids[0]}/manage`;
  }
}

export async function setupPage() {
  const id = new URLSearchParams(location.search).get("event");
  const event = id ? organise(`events/${encodeURIComponent(id)}`) : null;
  const [club, { rules }] = await Promise.all([organisersClub(), api("rules")]);
  return club && new SetupPage(club, rules, await event);
}
