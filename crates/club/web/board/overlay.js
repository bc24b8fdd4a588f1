// What a board shows of an action that has not been sent yet.

import { svg } from "../lib/dom.js";
import { drawOverStones, drawZones } from "./figures.js";
import { colourAt, paint } from "./paint.js";
import { at, marksOf } from "./stones.js";

/**
 * A cross on a point that is barred, and otherwise a ring of that class.
 * @param {import("./layout.js").Layout} layout
 * @param {number} point
 * @param {string} kind
 */
export function drawHint({ homes, radius }, point, kind) {
  const arm = radius * 0.3;
  const d = `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`;
  return at(homes[point], kind === "barred"
    ? svg("path", { class: kind, d })
    : svg("circle", { class: kind, r: radius * 0.92 }));
}

/**
 * Points out the allowed points or the barred ones, whichever are fewer.
 * @param {import("./layout.js").Layout} layout
 * @param {Position} position
 * @param {Overlay} overlay
 */
function hints(layout, position, { allowed, places, path }) {
  const { homes, radius } = layout;
  if (!allowed) return null;
  const all = homes.filter(Boolean);
  const offered = all.filter(({ point }) => allowed.has(point));
  const empty = all.filter(({ point }) => !colourAt(position.stones, point));
  const barred = empty.filter(({ point }) => !allowed.has(point));
  if (places && barred.length <= offered.length) {
    return barred.map(({ point }) => drawHint(layout, point, "barred"));
  }
  const isEveryStone = !path.length && !places && offered.length === all.length - empty.length;
  const dot = () => svg("circle", { class: "allowed", r: radius * 0.3 });
  return !isEveryStone && offered.map((cell) => at(cell, dot()));
}

/**
 * What the rules draw while a point is chosen.
 * @param {import("./layout.js").Layout} layout
 * @param {Position} position
 * @param {Figures} figures
 */
export function drawPreview(layout, position, figures) {
  const marksOn = marksOf(figures, layout.radius);
  const marks = layout.cells.map((cell) => {
    const colour = colourAt(position.stones, cell.point);
    const own = marksOn(cell.point, Boolean(colour));
    return own.length > 0 && at(cell, svg("g", { "data-middle": colour }, own));
  });
  return svg("g", { class: "preview" },
    drawZones(layout, figures), marks, drawOverStones(layout, figures));
}

/**
 * @param {import("./layout.js").Layout} layout
 * @param {Position} position
 * @param {Overlay} overlay
 */
export function drawOverlay(layout, position, overlay) {
  const { cells, homes, radius, box } = layout;
  const { ghosts, aim, path, doubted, colour } = overlay;
  const ring = (/** @type {string} */ kind) => (/** @type {number} */ point) =>
    drawHint(layout, point, kind);
  const ghost = (/** @type {import("./layout.js").Cell} */ cell) =>
    colourAt(position.stones, cell.point)
      ? ring("chosen")(cell.point)
      : at(cell, svg("circle", { class: "ghost", r: radius, fill: paint(colour) }));
  const thread = (/** @type {number} */ point) => layout.across(point).map(({ x, y }) =>
    svg("path", { class: "thread", d: `M${homes[point].x} ${homes[point].y}L${x} ${y}` }));
  // A finger hides the point that it is on, so lines lead to it from the rim.
  const sights = aim !== null && homes[aim];
  const stops = overlay.isRoute ? path.flatMap((point) => homes[point] ?? []) : [];
  const route = stops.map(({ x, y }) => `${x} ${y}`).join(" ");
  return [
    hints(layout, position, overlay),
    sights && svg("path", {
      class: "sights",
      d: `M${box.x} ${sights.y}h${box.width}M${sights.x} ${box.y}v${box.height}`,
    }),
    ghosts.map(thread),
    doubted.map(ring("doubted")),
    svg("polyline", { class: "route", points: route }),
    path.map(ring("chosen")),
    cells.filter((cell) => ghosts.includes(cell.point)).map(ghost),
  ];
}
