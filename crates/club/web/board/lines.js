// The empty board.

import { svg } from "../lib/dom.js";
import { drawCoordinates } from "./coordinates.js";
import { paint } from "./paint.js";
import { drawSeams } from "./seams.js";

/** @typedef {import("./layout.js").Layout} Layout */

/**
 * An edge of a lattice is drawn wherever its ends lie side by side, which across a seam is twice.
 * @param {Layout} layout
 */
function latticeLines(layout) {
  const pair = (/** @type {number[]} */ ends) => String(ends.sort((a, b) => a - b));
  const joined = new Set(layout.sheet.lines.map(([a, b]) => pair([a, b])));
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
function graphLines({ sheet, homes }) {
  const place = (/** @type {number} */ point) => [homes[point].x, homes[point].y];
  const paths = sheet.lines.map(([a, b, bends]) => `M${[place(a), ...bends, place(b)].join("L")}`);
  return { solid: paths.join(""), faint: "" };
}

/**
 * A bridge arches towards the middle, to keep off the lines under it. Its feet are wider than a
 * stone, so that they show under one.
 * @param {Layout} layout
 * @param {[number, number]} ends
 */
function drawBridge({ homes, box, radius }, ends) {
  const [from, to] = ends.map((point) => homes[point]);
  const [dx, dy, x, y] = [to.x - from.x, to.y - from.y, (from.x + to.x) / 2, (from.y + to.y) / 2];
  const inwards = (box.y + box.height / 2 - y) * dx - (box.x + box.width / 2 - x) * dy < 0 ? -1 : 1;
  const bow = inwards * Math.min(0.3, 1.1 / Math.hypot(dx, dy));
  const d = `M${from.x} ${from.y}Q${x - dy * bow} ${y + dx * bow} ${to.x} ${to.y}`;
  return svg("g", { class: "bridge" }, svg("path", { class: "halo", d }), svg("path", { d }),
    [from, to].map((it) => svg("circle", { cx: it.x, cy: it.y, r: radius * 1.08 })));
}

/**
 * The wood, and any picture on it, paled so that lines show.
 * @param {Layout} layout
 */
export function drawSlab({ sheet: { backdrop }, box }) {
  const slab = { ...box, rx: Math.max(box.width, box.height) / 70 };
  return [
    svg("rect", { ...slab, fill: paint("wood") }),
    backdrop && [svg("image", backdrop), svg("rect", { ...box, class: "pale" })],
  ];
}

/** @param {Layout} layout */
export function drawLines(layout) {
  const { sheet, box, homes } = layout;
  const { solid, faint } = sheet.grid ? latticeLines(layout) : graphLines(layout);
  const dot = (/** @type {number} */ point) =>
    svg("circle", { class: "star", cx: homes[point].x, cy: homes[point].y, r: 0.09 });
  const width = 0.02 + Math.max(box.width, box.height) / 1100;
  return [
    svg("path", { class: "lines", d: solid, "stroke-width": width }),
    svg("path", { class: "lines faint", d: faint, "stroke-width": width }),
    drawSeams(layout.seams),
    sheet.dots.map(dot),
    drawCoordinates(layout),
    sheet.bridges.map((ends) => drawBridge(layout, ends)),
  ];
}
