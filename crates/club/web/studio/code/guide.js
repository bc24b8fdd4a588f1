// The manual beside the editor, with recipes to insert.

import { button, fill, h } from "../../lib/dom.js";
import { organise } from "../../lib/organiser.js";
import { phrase } from "../../lib/words.js";
import { input, menu } from "../controls.js";
import { rendered, sectionsOf } from "./markdown.js";

const PAGES = [
  ["cookbook", "Cookbook: how do I …?"], ["tutorial", "Tutorial"], ["studio", "The studio"],
  ["scripts", "How scripts work"], ["reference", "Reference"], ["jokergo", "Decks and programmes"],
];

export class Guide {
  #list = h("div", { class: "guide" });
  /** @type {import("./markdown.js").Section[]} */
  #sections = [];
  #sought = "";
  #insert;

  /**
   * @param {string} page the one to begin with
   * @param {((recipe: string) => void) | null} insert
   */
  constructor(page, insert) {
    this.#insert = insert;
    const search = (/** @type {string} */ words) => {
      this.#sought = words.trim().toLowerCase();
      this.#draw();
    };
    this.element = h("div", { class: "stack" },
      h("div", { class: "row entry" },
        menu(PAGES, page, (it) => this.#open(it), { "aria-label": "Page of the manual" }),
        input("", search, { type: "search", placeholder: "Search", "aria-label": "Search" }),
      ),
      this.#list,
    );
    void this.#open(page);
  }

  /** @param {string} page */
  async #open(page) {
    this.#sections = sectionsOf((await organise(`manual/${page}`)).text);
    this.#draw();
  }

  #draw() {
    const insert = this.#insert;
    const offer = (/** @type {string} */ label, /** @type {string} */ code) =>
      insert && label.startsWith("rhai") && !code.includes("(caller") &&
      button("Insert into my script", () => insert(code), { class: "small" });
    const found = this.#sections.filter(({ title, text }) =>
      `${title} ${text}`.toLowerCase().includes(this.#sought));
    fill(this.#list, found.map(({ title, text }) => (text
      ? h("details", {}, h("summary", {}, phrase(title)), rendered(text, offer))
      : h("h3", {}, phrase(title)))),
    !found.length && h("p", { class: "muted" }, "Nothing on this page has those words."));
  }
}
