// Wording.

import { h } from "./dom.js";

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A name from a script as a label: `black1` is "Black 1", and `cross_ko` is "Cross ko".
 * @param {string} name
 */
export function labelled(name) {
  return capitalised(name.replace(/[-_]/g, " ").replace(/([a-z]{2})(\d+)$/, "$1 $2"));
}

/** @param {string[]} items */
export function listed(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Who is in a seat, or nothing.
 * @param {Chair} chair
 */
export function occupant(chair) {
  return chair.name || (chair.botTitle ?? "");
}

/**
 * An option that a rule was decreed with: `who=white` is "Who: white".
 * @param {string} option
 */
export function settingInWords(option) {
  const [key, ...value] = option.split("=");
  return `${labelled(key)}: ${value.join("=")}`;
}

/**
 * The people on one side of a table.
 * @param {Listed} table
 * @param {string} side
 */
export function namesOn({ seats }, side) {
  const names = seats.filter((chair) => chair.side === side).map(occupant);
  return [...new Set(names.filter(Boolean))].join(" & ");
}

/**
 * The colour of a side, if all its seats hold the same one.
 * @param {Listed} table
 * @param {string} side
 */
export function colourOf({ seats }, side) {
  const colours = new Set(seats.filter((chair) => chair.side === side).map((it) => it.colour));
  return colours.size === 1 ? [...colours][0] : null;
}

/** @param {Listed} table */
export function whoPlays({ seats }) {
  return listed([...new Set(seats.map(occupant).filter(Boolean))]);
}

/**
 * How far a game has got.
 * @param {Listed} table
 */
export function stateOf({ result, marking, paused, moves }) {
  if (result) return capitalised(result);
  if (marking) return "Marking dead stones";
  return (moves ? `Move ${moves}` : "No move entered") + (paused ? ", paused" : "");
}

/**
 * An option as a `new` line or a decree has it.
 * @param {[string, string]} option
 */
export function setting([key, value]) {
  return `${key}=${/^[\w.,-]+$/.test(value) ? value : `"${value.replaceAll('"', '""')}"`}`;
}

/** @param {(string | number | false | null | undefined)[]} texts false ones are left out */
export function tags(texts) {
  return texts.filter(Boolean).map((text) => [h("span", { class: "tag" }, String(text)), " "]);
}

/**
 * Text with `code` in it.
 * @param {string} text
 */
export function phrase(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * A script's manual page: paragraphs, lists, and blocks whose layout matters.
 * @param {string} text
 */
export function prose(text) {
  const blocks = text.split(/\n\s*\n/).filter((block) => block.trim());
  return blocks.map((block) => {
    if (/^(```| {4}|\|)/.test(block)) return h("pre", {}, block.replace(/^```.*\n?/gm, ""));
    if (!block.startsWith("- ")) return h("p", {}, phrase(block));
    return h("ul", {}, block.split(/^- /m).slice(1).map((item) => h("li", {}, phrase(item))));
  });
}
