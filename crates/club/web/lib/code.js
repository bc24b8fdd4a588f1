// A text area for scripts. Its letters are invisible, and lie over a coloured, numbered copy.

import { fill, h, VERBATIM } from "./dom.js";

const KEYWORDS = "fn|let|const|if|else|for|in|while|loop|return|switch|this|true|false";
const TOKEN = new RegExp(`(//.*|"(?:\\\\.|[^"\\\\])*"|\`[^\`]*\`|\\b(?:${KEYWORDS}|\\d+)\\b)`);

/** @param {string} token */
function kindOf(token) {
  if (token.startsWith("//")) return "comment";
  return /^["`\d]/.test(token) ? "literal" : "keyword";
}

export class CodeField {
  input = h("textarea", { ...VERBATIM, autocorrect: "off", wrap: "off", "aria-label": "Script" });
  #copy = h("div", { class: "copy", "aria-hidden": "true" });
  element = h("div", { class: "code" }, h("div", {}, this.#copy, this.input));

  constructor() {
    this.input.addEventListener("input", () => this.paint([]));
    this.input.addEventListener("keydown", (event) => event.key === "Enter" && this.#indent(event));
  }

  /** @param {(number | null)[]} faulty the numbers of the lines with problems */
  paint(faulty) {
    const colour = (/** @type {string} */ part, /** @type {number} */ index) =>
      index % 2 ? h("span", { class: kindOf(part) }, part) : part;
    fill(this.#copy, this.input.value.split("\n").map((line, index) =>
      h("div", { class: faulty.includes(index + 1) && "faulty" }, line.split(TOKEN).map(colour))));
  }

  /** @param {number} line */
  goTo(line) {
    const lines = this.input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#copy.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /**
   * A new line begins under the last one, or further in after a brace.
   * @param {KeyboardEvent} event
   */
  #indent(event) {
    const line = this.input.value.slice(0, this.input.selectionStart).split("\n").at(-1) ?? "";
    const indent = (line.match(/^ */)?.[0] ?? "") + (line.endsWith("{") ? "    " : "");
    // Unlike setting the value, this keeps the browser's undo history.
    if (!event.isComposing && document.execCommand("insertText", false, `\n${indent}`)) {
      event.preventDefault();
    }
  }
}
