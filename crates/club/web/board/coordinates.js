// The letters and numbers by which a board's points are found.

import { svg } from "../lib/dom.js";

/** @typedef {import("./layout.js").Layout} Layout */

/** A board with more points than this, and no pattern in their names, has no room for them. */
const MOST_NAMED = 150;

/**
 * A point's name on its own board: `C3` for `3:C3`.
 * @param {Layout} layout
 * @param {number} point
 */
const ownName = ({ names, sheet }, point) => names[point].slice(sheet.prefix.length);

/**
 * The letters of a lattice's columns and the numbers of its rows, as it is panned now.
 * @param {Layout} layout
 */
function ofLattice(layout) {
  const { cells, box } = layout;
  /** @type {Map<string, SVGElement>} */
  const labels = new Map();
  for (const { point, x, y } of cells.filter((cell) => !cell.echo)) {
    const [, letters, number] = ownName(layout, point).match(/^([A-Z]+)(\d+)$/) ?? [];
    if (!letters) continue;
    const [left, bottom] = [box.x + 0.32, box.y + box.height - 0.3];
    if (!labels.has(`x${x}`)) labels.set(`x${x}`, svg("text", { x, y: bottom }, letters));
    if (!labels.has(`y${y}`)) labels.set(`y${y}`, svg("text", { x: left, y }, number));
  }
  const size = Math.min(0.4, 0.17 + box.width / 90);
  return svg("g", { class: "coordinates", "font-size": size }, [...labels.values()]);
}

/** @param {Layout} layout */
export function drawCoordinates(layout) {
  const { sheet, cells, radius, type } = layout;
  if (sheet.grid) return ofLattice(layout);
  const labels = sheet.coordinates.length || cells.length > MOST_NAMED
    ? sheet.coordinates.map(({ text, at: [x, y] }) => svg("text", { x, y }, text))
    : cells.map(({ point, x, y }) =>
      svg("text", { x, y: y + radius + type * 0.5 }, ownName(layout, point)));
  const guides = sheet.coordinates.map(({ guide }) => (guide.length ? `M${guide.join("L")}` : ""));
  return [
    svg("path", { class: "guides", d: guides.join("") }),
    svg("g", { class: "coordinates haloed", "font-size": type }, labels),
  ];
}
