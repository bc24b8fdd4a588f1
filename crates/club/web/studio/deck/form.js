// The deck form: a list of cards, of which one is open.

import { drawShape } from "../../board/shapes.js";
import { button, fill, h, REPEATS } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { field, input, menu, whole } from "../controls.js";
import { decreeField } from "../decree.js";
import { blankCard } from "./file.js";

/** @typedef {import("./file.js").Card} Card */

/** Each deed's label, and the words of a card that has been given no others. */
const DEEDS = new Map([
  ["lay", ["Lay a shape of stones", "Lay this shape."]],
  ["shift", ["Shift a stone", "Shift one stone by a step."]],
  ["remove", ["Remove a stone", "Remove one stone."]],
  ["convert", ["Turn a stone to the other colour", "Turn one stone to the other colour."]],
  ["skip", ["Lose the move", "Lose this move."]],
  ["decree", ["Bring in a rule", "A new rule comes into force."]],
]);
const WHOSE = [["own", "The player's"], ["opponent", "The opponent's"]];
const LINES = ["", "1", "2", "3", "4"];
/** The side of the grid on which a shape is drawn, unless the shape is larger. */
const GRID = 5;
const MOST_COPIES = 500;

/**
 * @param {Card[]} cards
 * @returns {Card}
 */
export function newCard(cards) {
  let number = cards.length + 1;
  while (cards.some((it) => it.card === `Card ${number}`)) number++;
  return { ...blankCard(), card: `Card ${number}`, text: "Lay this shape.", shape: ["XX"] };
}

export class DeckForm {
  #list = h("div", { class: "deck", role: "group", "aria-label": "Cards" });
  #total = h("span", { class: "muted" });
  #details = h("div", { class: "card stack" });
  /** @type {Card | undefined} */
  #open;
  #cards;
  #changed;

  /**
   * @param {Card[]} cards
   * @param {() => void} changed
   */
  constructor(cards, changed) {
    this.#cards = cards;
    this.#changed = changed;
    const add = () => {
      cards.push(newCard(cards));
      this.#show(cards.at(-1));
      this.#edited();
    };
    this.element = h("div", { class: "stack" },
      this.#list,
      h("div", { class: "row" }, button("Add a card", add), this.#total),
      this.#details,
    );
    this.#show(cards[0]);
  }

  #edited() {
    this.#drawList();
    this.#changed();
  }

  #drawList() {
    const total = this.#cards.reduce((sum, card) => sum + Number(card.count), 0);
    this.#total.textContent = `${counted(total, "card")} in all`;
    fill(this.#list, this.#cards.map((card) => button([
      card.do === "lay" && card.shape.join().includes("X") &&
        drawShape(card.shape, card.whose === "own" ? "black" : "white"),
      card.card || "Untitled",
      card.count !== "1" && h("small", {}, `×${card.count}`),
    ], () => this.#show(card), { "aria-pressed": String(card === this.#open) })));
  }

  /** @param {Card | undefined} card */
  #show(card) {
    this.#open = card;
    this.#drawList();
    this.#details.hidden = !card;
    if (!card) return;
    const put = (/** @type {Exclude<keyof Card, "shape">} */ key) =>
      (/** @type {string} */ value) => {
        card[key] = value;
        this.#edited();
      };
    const setDeed = (/** @type {string} */ deed) => {
      if (card.text === DEEDS.get(card.do)?.[1]) card.text = DEEDS.get(deed)?.[1] ?? "";
      put("do")(deed);
      this.#show(card);
    };
    const remove = () => {
      const index = this.#cards.indexOf(card);
      this.#cards.splice(index, 1);
      this.#show(this.#cards[index] ?? this.#cards.at(-1));
      this.#changed();
    };
    const copies = (/** @type {string} */ it) => put("count")(String(whole(it, 0, MOST_COPIES)));
    const lines = [...new Set([...LINES, card.line])]
      .map((line) => [line, line ? `On line ${line}` : "Anywhere"]);
    fill(this.#details,
      h("div", { class: "fields" },
        field("Card's title", input(card.card, put("card"))),
        field("Copies", input(card.count, copies, { type: "number", min: 0 })),
      ),
      field("What it does", menu([...DEEDS].map(([it, [label]]) => [it, label]), card.do, setDeed)),
      card.do === "lay" && this.#grid(card),
      card.do === "decree" && decreeField(card.decree, put("decree"), ["{own}", "{opponent}"]),
      h("div", { class: "fields" },
        !["skip", "decree"].includes(card.do) &&
          field("Whose stones", menu(WHOSE, card.whose, put("whose"))),
        card.do === "lay" && field("Where", menu(lines, card.line, put("line"))),
      ),
      field("What it tells the player", input(card.text, put("text"))),
      h("div", { class: "row end" }, button("Remove this card", remove, { class: "quiet small" })),
    );
  }

  /** @param {Card} card */
  #grid(card) {
    const side = Math.max(GRID, card.shape.length, ...card.shape.map((row) => row.length));
    const rows = Array.from({ length: side },
      (_, y) => [...(card.shape[y] ?? "").padEnd(side, ".")]);
    const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
      const element = button("", () => {
        rows[y][x] = rows[y][x] === "X" ? "." : "X";
        element.setAttribute("aria-pressed", String(rows[y][x] === "X"));
        card.shape = rows.map((row) => row.join(""));
        this.#edited();
      }, {
        ...REPEATS,
        "aria-label": `Row ${y + 1}, column ${x + 1}`,
        "aria-pressed": String(rows[y][x] === "X"),
      });
      return element;
    };
    const grid = h("div", { class: "shape-grid", role: "group", "aria-label": "Shape" },
      rows.map((row, y) => row.map((_, x) => cell(x, y))));
    grid.style.setProperty("--side", String(side));
    const hint = "Press a point to put a stone on it or take one off. Players may turn the shape.";
    return h("div", { class: "row entry drawn" }, grid, h("p", { class: "hint" }, hint));
  }
}
