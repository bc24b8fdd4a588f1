// The programme form: a timetable of calls.

import { button, fill, h } from "../../lib/dom.js";
import { field, headingFields, input, menu, removeButton, whole } from "../controls.js";
import { decreeField, ruleMenu } from "../decree.js";

/** @typedef {import("./script.js").Call} Call */

const UNITS = [["minutes", "The clock, for a whole room"], ["moves", "The moves, for one game"]];
const VERBS = [["decree", "Bring in"], ["repeal", "End"], ["announce", "Announce"]];
/** A room's programme runs for up to six hours. */
const LATEST = 360;
/** A new call comes so long after the last. */
const GAP = 5;

export class ProgrammeForm {
  #calls = h("ol", { class: "stack schedule" });
  #timetable;
  #changed;

  /**
   * @param {import("./script.js").Timetable} timetable
   * @param {() => void} changed
   */
  constructor(timetable, changed) {
    this.#timetable = timetable;
    this.#changed = changed;
    const { calls } = timetable;
    const add = () => this.#edit(() => {
      const at = Math.min(LATEST, Math.max(0, ...calls.map((call) => call.at)) + GAP);
      calls.push({ at, verb: "announce", text: "Get ready!" });
    });
    const setRound = (/** @type {string} */ typed) => {
      timetable.round = whole(typed, 0, LATEST);
      changed();
    };
    const round = { type: "number", min: 0, placeholder: "never" };
    this.element = h("div", { class: "stack" },
      headingFields(timetable, changed),
      h("div", { class: "fields timing" },
        field("It goes by",
          menu(UNITS, timetable.unit, (unit) => this.#edit(() => (timetable.unit = unit)))),
        field("Starts again after", input(timetable.round || "", setRound, round)),
      ),
      this.#calls,
      h("div", { class: "row" }, button("Add a call", add)),
    );
    this.#draw();
  }

  /** @param {() => unknown} change one that alters the form's shape */
  #edit(change) {
    change();
    this.#draw();
    this.#changed();
  }

  #draw() {
    const { calls, unit } = this.#timetable;
    const when = unit === "minutes" ? "Minute" : "Move";
    calls.sort((a, b) => a.at - b.at);
    fill(this.#calls, calls.map((call, index) => {
      const setTime = (/** @type {string} */ typed) => {
        call.at = whole(typed, 1, LATEST);
        this.#changed();
      };
      const setVerb = (/** @type {string} */ verb) => this.#edit(() =>
        Object.assign(call, { verb, isComputed: false, text: this.#usualText(verb, index) }));
      return h("li", { class: "card", "aria-label": `Call ${index + 1}` },
        h("div", { class: "row entry" },
          when,
          input(call.at, setTime, { type: "number", min: 1, "aria-label": when }),
          menu(VERBS, call.verb, setVerb, { "aria-label": "What happens" }),
          removeButton("Remove this call", () => this.#edit(() => calls.splice(index, 1))),
        ),
        this.#subject(call),
      );
    }));
  }

  /**
   * What is ended is most likely the rule that was last brought in.
   * @param {string} verb
   * @param {number} index
   */
  #usualText(verb, index) {
    const earlier = this.#timetable.calls.slice(0, index).filter((it) => it.verb === "decree");
    return { repeal: earlier.at(-1)?.text.split(" ")[0], announce: "Get ready!" }[verb] ?? "";
  }

  /** @param {Call} call */
  #subject(call) {
    const setText = (/** @type {string} */ text) => {
      call.text = text;
      this.#changed();
    };
    if (call.isComputed) return h("code", { title: "The script works this out" }, call.text);
    if (call.verb === "decree") return decreeField(call.text, setText);
    if (call.verb === "repeal") return ruleMenu(call.text, setText);
    return input(call.text, setText, { "aria-label": "Words" });
  }
}
