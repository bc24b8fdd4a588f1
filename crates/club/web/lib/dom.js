// Making elements. Text only ever becomes a text node, so no name or script can become markup.

import "./taps.js";

/** @typedef {Record<string, unknown>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes functions are listeners; `false` and null are left out
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return child ? [child] : [];
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children. A button that had the focus hands it to its like.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...nodes(children));
  if (focused instanceof HTMLButtonElement) {
    const buttons = [...parent.querySelectorAll("button")];
    buttons.find((button) => button.textContent === focused.textContent)?.focus();
  }
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element, unless it was last filled from the same data. What stays put keeps its focus,
 * is not read out again, and does not vanish from under a finger.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Child} draw
 */
export function refill(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) !== key) fill(parent, draw());
  drawnFrom.set(parent, key);
}

/** For a button that is meant to be pressed again and again, such as a stepper's. */
export const REPEATS = { "data-repeats": true };

/**
 * @param {Child} label
 * @param {() => unknown} deed it is not begun again while it is under way, unless it `REPEATS`
 * @param {Attributes} [attributes]
 */
export function button(label, deed, attributes = {}) {
  let isBusy = false;
  const onclick = async () => {
    if (isBusy && !("data-repeats" in attributes)) return;
    isBusy = true;
    try {
      await deed();
    } finally {
      isBusy = false;
    }
  };
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {Child} label
 * @param {string} href
 * @param {string} [kind]
 */
export function linkButton(label, href, kind = "") {
  return h("a", { class: `button ${kind}`, href }, label);
}

/**
 * @param {string[][]} choices each a value and its label
 * @param {string} value
 * @param {Attributes} [attributes]
 */
export function select(choices, value, attributes = {}) {
  const option = (/** @type {string[]} */ [each, label]) =>
    h("option", { value: each, selected: each === value }, label);
  return h("select", attributes, choices.map(option));
}

/**
 * @param {() => unknown} submit
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit, ...attributes }, children);
}

/**
 * Does something that a second tap on its button must not do again.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<unknown>} deed
 */
export async function once(button, deed) {
  button.disabled = true;
  await deed().finally(() => (button.disabled = false));
}

/** For fields that take names and commands, which a phone must not correct. */
export const VERBATIM = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
