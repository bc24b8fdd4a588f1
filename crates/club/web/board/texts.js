// What rules put on single stones and points: short texts, spots and symbols.

import { svg } from "../lib/dom.js";
import { paint } from "./paint.js";

/** Outlines within a stone of radius 1. @type {Record<string, string>} */
const SYMBOLS = {
  triangle: "M0 -.56L.49 .28H-.49z",
  square: "M-.38 -.38h.76v.76h-.76z",
  diamond: "M0 -.54L.54 0L0 .54L-.54 0z",
  plus: "M0 -.5v1M-.5 0h1",
  star: "M0 -.58L.15 -.2L.55 -.18L.24 .08L.34 .47L0 .25L-.34 .47L-.24 .08L-.55 -.18L-.15 -.2z",
};
const WIDE = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{Extended_Pictographic}MWmw%]/u;

/**
 * About how wide a text is in bold type, in ems. A board that is not on the page cannot measure it.
 * @param {string} text
 */
export function ems(text) {
  const letters = [...text.replace(/\p{M}/gu, "")];
  return letters.reduce((sum, letter) => sum + (WIDE.test(letter) ? 1 : 0.64), 0);
}

/**
 * Text that fits a stone. On an empty point it has a square plate, which cannot pass for a stone.
 * @param {string} text
 * @param {number} radius
 * @param {boolean} isOnStone
 */
export function drawText(text, radius, isOnStone) {
  const size = radius * Math.min(1.3, 1.7 / ems(text));
  const side = radius * 1.8;
  const plate = { x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 5 };
  const letters = svg("text", { class: "label", "font-size": size }, text);
  return isOnStone ? letters : svg("g", { class: "plate" }, svg("rect", plate), letters);
}

/**
 * @param {Sign} sign
 * @param {number} radius
 */
export function drawSign({ colour, tint, name }, radius) {
  if (colour) return svg("circle", { r: radius * 0.55, fill: paint(colour) });
  if (tint) return svg("circle", { r: radius * 0.7, fill: tint });
  return svg("path", { class: "symbol", d: SYMBOLS[name], transform: `scale(${radius})` });
}
