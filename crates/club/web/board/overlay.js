// What a board shows of an action that has not been sent yet.

import { svg } from "../lib/dom.js";
import { colourAt, paint } from "./paint.js";
import { at } from "./stones.js";

/**
 * A cross on a point that is barred, and otherwise a ring of that class.
 * @param {import("./layout.js").Layout} layout
 * @param {number} point
 * @param {string} sign
 */
export function drawSign({ homes, radius }, point, sign) {
  const arm = radius * 0.3;
  const d = `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`;
  return at(homes[point], sign === "barred"
    ? svg("path", { class: sign, d })
    : svg("circle", { class: sign, r: radius * 0.92 }));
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
  const empty = homes.filter(({ point }) => !colourAt(position.stones, point));
  const barred = empty.filter(({ point }) => !allowed.has(point));
  if (places && barred.length <= allowed.size) {
    return barred.map(({ point }) => drawSign(layout, point, "barred"));
  }
  const isEveryStone = !path.length && allowed.size === homes.length - empty.length;
  const dot = () => svg("circle", { class: "allowed", r: radius * 0.3 });
  return !isEveryStone && [...allowed].map((point) => at(homes[point], dot()));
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
    drawSign(layout, point, kind);
  const ghost = (/** @type {import("./layout.js").Cell} */ cell) =>
    colourAt(position.stones, cell.point)
      ? ring("chosen")(cell.point)
      : at(cell, svg("circle", { class: "ghost", r: radius, fill: paint(colour) }));
  const thread = (/** @type {number} */ point) => layout.across(point).map(({ x, y }) =>
    svg("path", { class: "thread", d: `M${homes[point].x} ${homes[point].y}L${x} ${y}` }));
  // A finger hides the point that it is on, so lines lead to it from the rim.
  const sights = aim !== null && layout.geometry.grid && homes[aim];
  const route = path.map((point) => `${homes[point].x} ${homes[point].y}`).join(" ");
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
