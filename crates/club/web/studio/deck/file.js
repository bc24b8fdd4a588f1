// A deck as the file that the command line reads. The server judges it; a card is read here even
// while it is unfinished.

import { oneLine } from "../writing.js";

/**
 * @typedef {object} Card
 * @property {string} card its title
 * @property {string} text
 * @property {string} count
 * @property {string} do a deed, which may be `lay` or `decree`
 * @property {string} whose
 * @property {string} line
 * @property {string} decree
 * @property {string[]} shape its rows, of `X` and `.`
 */

const DEEDS = ["lay", "shift", "remove", "convert", "skip"];
const KEYS = /** @type {const} */ (["card", "text", "count", "do", "whose", "line", "decree"]);

/** @returns {Card} */
export function blankCard() {
  return {
    card: "", text: "", count: "1", do: "lay", whose: "own", line: "", decree: "", shape: [],
  };
}

/**
 * A picture without the empty rows and columns round it.
 * @param {string[]} rows
 */
function cropped(rows) {
  const used = rows.filter((row) => row.includes("X"));
  const left = Math.min(...used.map((row) => row.indexOf("X")));
  const right = Math.max(...used.map((row) => row.lastIndexOf("X")));
  const kept = rows.slice(rows.indexOf(used[0]), rows.lastIndexOf(used[used.length - 1]) + 1);
  return used.length ? kept.map((row) => row.padEnd(right + 1, ".").slice(left, right + 1)) : [];
}

/** @param {Card} card */
function written(card) {
  const deed = {
    lay: [
      card.line && `line: ${card.line}`,
      "shape:",
      ...cropped(card.shape).map((row) => `  ${[...row].join(" ")}`),
    ],
    decree: [`decree: ${card.decree}`],
  }[card.do] ?? [`do: ${card.do}`];
  const isOpposing = card.whose === "opponent" && !["skip", "decree"].includes(card.do);
  return [
    `card: ${oneLine(card.card)}`,
    `text: ${oneLine(card.text)}`,
    card.count !== "1" && `count: ${card.count}`,
    isOpposing && "whose: opponent",
    ...deed,
  ].filter(Boolean).map((line) => `${String(line).trimEnd()}\n`).join("");
}

/** @param {Card[]} cards */
export function writeDeck(cards) {
  return cards.map(written).join("\n");
}

/**
 * The cards of a file, unless it has a line that is none of theirs. Comments are left out.
 * @param {string} text
 */
export function readDeck(text) {
  /** @type {Card[]} */
  const cards = [];
  let key = "";
  for (const line of text.split("\n").map((it) => it.trim())) {
    if (!line || line.startsWith("#")) continue;
    const [, named, value = line] = line.match(/^(\w+)\s*:\s*(.*)/) ?? [];
    key = named?.toLowerCase().replace("face", "card") ?? key;
    if (key === "card" && named) cards.push(blankCard());
    const [card, known] = [cards.at(-1), KEYS.find((it) => it === key)];
    if (!card) return null;
    if (key === "shape" && /^[xX./ ]*$/.test(value)) {
      card.shape.push(...value.toUpperCase().replaceAll(" ", "").split("/").filter(Boolean));
    } else if (key === "text" && !named) {
      card.text += ` ${value}`;
    } else if (known && named && (key !== "do" || DEEDS.includes(value))) {
      card[known] = value;
      if (key === "decree") card.do = "decree";
    } else {
      return null;
    }
  }
  return cards;
}
