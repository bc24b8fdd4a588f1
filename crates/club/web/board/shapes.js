// Pieces of several stones.

import { svg } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { paint, stone } from "./paint.js";

/**
 * @param {Picture} picture
 * @returns {XY[]}
 */
export function cellsOf(picture) {
  return picture.flatMap((row, y) =>
    [...row].flatMap((letter, x) => (letter === "X" ? [/** @type {XY} */ ([x, y])] : [])));
}

/**
 * A picture in its four turns, and then its mirror image in the same.
 * @param {Picture} picture
 */
function images(picture) {
  const turned = (/** @type {Picture} */ rows) =>
    [...rows[0]].map((_, x) => rows.map((row) => row[x]).reverse().join(""));
  return [picture, [...picture].reverse()].flatMap((first) =>
    [first, turned(first), turned(turned(first)), turned(turned(turned(first)))].map(String));
}

/**
 * Sorts shapes into pieces: each is the ways in which one piece may lie, in turning order.
 * @param {Picture[]} pictures
 */
export function piecesOf(pictures) {
  const left = new Map(pictures.map((picture) => [String(picture), picture]));
  /** @type {Picture[][]} */
  const pieces = [];
  for (const picture of left.values()) {
    const ways = [...new Set(images(picture))].filter((way) => left.delete(way));
    pieces.push(ways.map((way) => way.split(",")));
  }
  return pieces;
}

/** @param {Picture} picture */
function described(picture) {
  return `${counted(cellsOf(picture).length, "stone")}, ${picture[0].length} by ${picture.length}`;
}

/**
 * @param {Picture} picture
 * @param {string} colour
 */
export function drawShape(picture, colour) {
  const [width, height] = [picture[0].length, picture.length];
  const side = Math.max(width, height, 2.5);
  const viewBox = `${(width - side - 1) / 2} ${(height - side - 1) / 2} ${side} ${side}`;
  return svg("svg", { class: "shape", viewBox, role: "img", "aria-label": described(picture) },
    cellsOf(picture).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.47, fill: paint(colour) })));
}

/**
 * A shape on a patch of board, so that its gaps can be counted.
 * @param {Picture} picture
 * @param {string} colour
 */
export function drawShapeOnWood(picture, colour) {
  const [width, height] = [picture[0].length + 1, picture.length + 1];
  const [columns, rows] = [[...picture[0]].keys(), picture.keys()];
  const d = [...columns].map((x) => `M${x} -1v${height}`).join("") +
    [...rows].map((y) => `M-1 ${y}h${width}`).join("");
  const patch = svg("svg", { class: "patch", viewBox: `-1 -1 ${width} ${height}`, role: "img" },
    svg("title", {}, described(picture)),
    svg("rect", { x: -1, y: -1, width, height, fill: paint("wood") }),
    svg("path", { class: "lines", d, "stroke-width": 0.025 }),
    cellsOf(picture).map(([x, y]) =>
      svg("g", { transform: `translate(${x} ${y})` }, stone(colour, 0.48))),
  );
  patch.style.setProperty("--columns", String(width));
  return patch;
}
