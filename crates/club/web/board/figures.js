// The figures that span points: zones, fog, lines and tags.

import { svg } from "../lib/dom.js";
import { ems } from "./texts.js";

/** @typedef {import("./layout.js").Layout} Layout */

/** The widest that a tag's text may be, in stones. */
const WIDEST_TAG = 3;

/**
 * Covers some points: a square each on a lattice, and else a band along their short edges.
 * @param {Layout} layout
 * @param {number[]} points
 * @param {{class: string, color?: string}} look
 */
function shade({ cells, homes, radius, sheet }, points, look) {
  const inside = new Set(points);
  const covered = cells.filter((cell) => inside.has(cell.point));
  if (!covered.length) return null;
  if (sheet.grid) {
    const d = covered.map(({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`).join("");
    return svg("path", { ...look, d, fill: "currentcolor" });
  }
  const bands = sheet.lines.filter(([a, b]) => inside.has(a) && inside.has(b))
    .map(([a, b]) => [homes[a], homes[b]])
    .filter(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) < radius * 3.7);
  const d = [...covered.map((cell) => [cell, cell]), ...bands]
    .map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("");
  return svg("path", { ...look, d, stroke: "currentcolor", "stroke-width": radius * 2.5 });
}

/**
 * @param {Layout} layout
 * @param {Figures["lines"][number]} line
 */
function drawLine({ homes, radius }, { from, to, tint, isArrow }) {
  const [start, end] = [homes[from], homes[to]];
  if (!start || !end) return null;
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const [length, degrees] = [Math.hypot(dx, dy) / radius, (Math.atan2(dy, dx) * 180) / Math.PI];
  const neck = isArrow ? length - 0.9 : length;
  const d = `M0 0H${neck}${isArrow ? "m0 -.35l.7 .35l-.7 .35z" : ""}`;
  const transform = `translate(${start.x} ${start.y}) rotate(${degrees}) scale(${radius})`;
  return svg("g", { class: isArrow ? "line arrow" : "line", color: tint, transform },
    svg("path", { class: "halo", d }), svg("path", { d }));
}

/**
 * A long text, once for some points, each of which gets a ring.
 * @param {Layout} layout
 * @param {Figures["tags"][number]} tag
 */
function drawTag({ homes, radius, box }, { text, points }) {
  const cells = points.flatMap((point) => homes[point] ?? []);
  if (!cells.length) return null;
  const size = Math.min(radius * 1.05, (WIDEST_TAG * 2 * radius) / ems(text));
  const [width, height] = [(ems(text) + 0.5) * size, size * 1.3];
  const middle = cells[Math.floor(cells.length / 2)];
  const x = Math.min(Math.max(middle.x, box.x + width / 2), box.x + box.width - width / 2);
  const y = middle.y + radius;
  return svg("g", { class: "tagged" },
    cells.map((cell) => svg("circle", { cx: cell.x, cy: cell.y, r: radius * 0.9 })),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 4 }),
    svg("text", { class: "label", x, y, "font-size": size }, text));
}

/**
 * What lies under the stones.
 * @param {Layout} layout
 * @param {Figures} figures
 */
export function drawZones(layout, { zones }) {
  return zones.map(({ points, tint }) => shade(layout, points, { class: "zone", color: tint }));
}

/**
 * What lies over the stones.
 * @param {Layout} layout
 * @param {Figures} figures
 */
export function drawOverStones(layout, { fog, lines, tags }) {
  return [
    shade(layout, fog, { class: "fog" }),
    lines.map((line) => drawLine(layout, line)),
    tags.map((tag) => drawTag(layout, tag)),
  ];
}
