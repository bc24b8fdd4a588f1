// The marks and labels that rules put on points, and the key to them.

import { h, svg } from "../lib/dom.js";
import { isColour, paint } from "./paint.js";

/** @param {string} name */
const isWord = (name) => !isColour(name) && !CSS.supports("color", name);

/** @param {string} name */
const initial = (name) => [...name][0]?.toUpperCase();

/**
 * A mark that is named for a colour is a spot of it, and any other shows its first letter.
 * @param {string} name
 * @param {number} radius
 */
export function drawMark(name, radius) {
  if (isColour(name)) return svg("circle", { r: radius * 0.55, fill: paint(name) });
  if (!isWord(name)) return svg("circle", { r: radius * 0.8, fill: name });
  return svg("text", { class: "mark", "font-size": radius * 1.1 }, initial(name));
}

/**
 * The same on an empty point, where a letter stands on a plate that no stone could be taken for.
 * @param {string} name
 * @param {number} radius
 */
export function drawLabel(name, radius) {
  const side = radius * 1.6;
  const plate = { x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 4 };
  return isWord(name)
    ? svg("g", { class: "label" }, svg("rect", plate), drawMark(name, radius))
    : svg("g", { opacity: 0.7 }, drawMark(name, radius * 0.7));
}

/**
 * What the letters and the faint stones on a board stand for.
 * @param {Position} position
 */
export function legend({ marks, sealed }) {
  const words = [...new Set(marks.map(([, name]) => name))].filter(isWord);
  const key = (/** @type {string} */ word) => h("span", {}, h("b", {}, initial(word)), ` ${word}`);
  return [
    ...words.filter((word) => [...word].length > 1).map(key),
    ...(sealed.length ? [h("span", {}, "A dashed stone is sealed")] : []),
  ];
}
