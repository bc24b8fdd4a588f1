// Controls that the studio's forms share. Each changes a field of a model as it is used.

import { button, h, select } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, label, control, hint && h("small", {}, hint));
}

/**
 * @param {string | number} value
 * @param {(value: string) => void} change
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function input(value, change, attributes = {}) {
  const element = h("input", { value, ...attributes });
  element.addEventListener("input", () => change(element.value));
  return element;
}

/**
 * @param {string[][]} choices each a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function menu(choices, value, change, attributes = {}) {
  const element = select(choices, value, attributes);
  element.addEventListener("change", () => change(element.value));
  return element;
}

/**
 * Buttons of which one is down.
 * @template {string} Choice
 * @param {string} label
 * @param {[Choice, string][]} choices each a value and its label
 * @param {Choice} value
 * @param {(value: Choice) => void} change
 */
export function segments(label, choices, value, change) {
  const buttons = choices.map(([each, words]) => button(words, () => {
    buttons.forEach((it, at) => it.setAttribute("aria-pressed", String(choices[at][0] === each)));
    change(each);
  }, { "aria-pressed": String(each === value) }));
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {() => void} remove
 */
export function removeButton(label, remove) {
  return button("×", remove, { class: "quiet remove", "aria-label": label, title: label });
}

/**
 * @param {import("./writing.js").Heading} model
 * @param {() => void} changed
 * @param {string} [placeholder]
 */
export function headingFields(model, changed, placeholder) {
  const text = (/** @type {"title" | "summary"} */ key, attributes = {}) =>
    input(model[key], (value) => {
      model[key] = value;
      changed();
    }, attributes);
  return [
    field("Title", text("title")),
    field("What players are told", text("summary", { placeholder })),
  ];
}

/**
 * A whole number within bounds, from whatever was typed.
 * @param {string} typed
 * @param {number} least
 * @param {number} most
 */
export function whole(typed, least, most) {
  return Math.min(most, Math.max(least, Math.round(Number(typed)) || 0));
}
