// The empty board.

import { svg } from "../lib/dom.js";
import { paint } from "./paint.js";
import { drawSeams } from "./seams.js";

/** @typedef {import("./layout.js").Layout} Layout */

/**
 * An edge of a lattice is drawn wherever its ends lie side by side, which across a seam is twice.
 * @param {Layout} layout
 */
function latticeLines(layout) {
  const pair = (/** @type {number[]} */ ends) => String(ends.sort((a, b) => a - b));
  const joined = new Set(layout.geometry.edges.map(([a, b]) => pair([a, b])));
  const shown = new Map(layout.cells.map((cell) => [`${cell.x} ${cell.y}`, cell]));
  const lines = { solid: "", faint: "" };
  for (const { point, x, y, echo } of layout.cells) {
    for (const next of [shown.get(`${x + 1} ${y}`), shown.get(`${x} ${y + 1}`)]) {
      if (!next || !joined.has(pair([point, next.point]))) continue;
      lines[echo || next.echo ? "faint" : "solid"] += `M${x} ${y}L${next.x} ${next.y}`;
    }
  }
  for (const [from, to] of layout.leaps) lines.faint += `M${from.x} ${from.y}L${to.x} ${to.y}`;
  return lines;
}

/** @param {Layout} layout */
function graphLines({ geometry: { edges, places } }) {
  const paths = edges.map(([a, b, bends]) => `M${[places[a], ...bends, places[b]].join("L")}`);
  return { solid: paths.join(""), faint: "" };
}

/**
 * The letters of a lattice's columns and the numbers of its rows, as its points' names have them.
 * @param {Layout} layout
 */
function coordinates({ homes, box, geometry }) {
  /** @type {Map<string, SVGElement>} */
  const labels = new Map();
  for (const { point, x, y } of homes) {
    const [, letters, number] = geometry.names[point].match(/^([A-Z]+)(\d+)$/) ?? [];
    if (!letters) continue;
    const [left, bottom] = [box.x + 0.32, box.y + box.height - 0.3];
    if (!labels.has(`x${x}`)) labels.set(`x${x}`, svg("text", { x, y: bottom }, letters));
    if (!labels.has(`y${y}`)) labels.set(`y${y}`, svg("text", { x: left, y }, number));
  }
  const size = Math.min(0.4, 0.17 + box.width / 90);
  return svg("g", { class: "coordinates", "font-size": size }, [...labels.values()]);
}

/** @param {Layout} layout */
export function drawLines(layout) {
  const { geometry, box, homes } = layout;
  const { solid, faint } = geometry.grid ? latticeLines(layout) : graphLines(layout);
  const dotted = geometry.grid ? geometry.stars : homes.map((cell) => cell.point);
  const dot = (/** @type {number} */ point) =>
    svg("circle", { class: "star", cx: homes[point].x, cy: homes[point].y, r: 0.09 });
  const width = 0.02 + Math.max(box.width, box.height) / 1100;
  return [
    svg("rect", { ...box, rx: Math.max(box.width, box.height) / 70, fill: paint("wood") }),
    svg("path", { class: "lines", d: solid, "stroke-width": width }),
    svg("path", { class: "lines faint", d: faint, "stroke-width": width }),
    drawSeams(layout.seams),
    dotted.map(dot),
    geometry.grid && coordinates(layout),
  ];
}
