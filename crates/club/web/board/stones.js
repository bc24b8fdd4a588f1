// The stones of a position, and what is marked on them.

import { svg } from "../lib/dom.js";
import { motion } from "./motion.js";
import { colourAt, isColour, paint, stone } from "./paint.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Cell} Cell */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Cell} cell
 * @param {...Child} children
 */
export function at({ x, y, echo }, ...children) {
  return svg("g", { transform: `translate(${x} ${y})`, class: echo && "echo" }, children);
}

/**
 * A mark that is named for a colour is a spot of it, and any other shows its first letter.
 * @param {string} name
 * @param {number} radius
 */
function mark(name, radius) {
  if (isColour(name)) return svg("circle", { r: radius * 0.55, fill: paint(name) });
  if (CSS.supports("color", name)) return svg("circle", { r: radius * 0.8, fill: name });
  return svg("text", { class: "mark", "font-size": radius * 1.1 }, [...name][0]?.toUpperCase());
}

/**
 * @param {Layout} layout
 * @param {Position} position
 * @param {{stones: string, news: Told[]} | null} before what to animate from
 */
export function drawStones(layout, position, before) {
  const { cells, homes, radius } = layout;
  const from = calm.matches ? null : before;
  const moved = from && motion(layout, from.stones, position, from.news);
  const [marks, dead] = [new Map(position.marks), new Set(position.dead)];

  const drawStone = (/** @type {Cell} */ cell) => {
    const { point } = cell;
    const colour = colourAt(position.stones, point);
    if (!colour) return null;
    const [element, name] = [stone(colour, radius), marks.get(point)];
    element.dataset.point = cell.echo ? "" : layout.geometry.names[point];
    element.classList.toggle("dead", dead.has(point));
    if (name) element.append(mark(name, radius));
    if (position.last.includes(point)) {
      element.append(svg("circle", { class: "last", r: radius / 2, "stroke-width": radius / 7 }));
    }
    const start = moved?.slides.get(point);
    if (start !== undefined) {
      element.style.setProperty("--dx", `${homes[start].x - homes[point].x}px`);
      element.style.setProperty("--dy", `${homes[start].y - homes[point].y}px`);
      element.classList.add("slides");
    } else if (from && from.stones[point] !== position.stones[point]) {
      element.classList.add("lands");
    }
    return at(cell, element);
  };

  const drawLabel = (/** @type {Cell} */ cell) => {
    const name = !colourAt(position.stones, cell.point) && marks.get(cell.point);
    const plate = svg("circle", { r: radius * 0.62, fill: "#fff" });
    const ink = { color: "#222", opacity: 0.7 };
    const label = name && svg("g", ink, plate, mark(name, radius * 0.7));
    return label ? at(cell, label) : null;
  };

  const drawTerritory = (/** @type {Cell} */ cell) => {
    const owner = colourAt(position.territory, cell.point);
    const [side, x] = [radius * 0.7, radius * -0.35];
    const square = { class: "territory", x, y: x, width: side, height: side, rx: side / 6 };
    return owner && at(cell, svg("rect", { ...square, fill: paint(owner) }));
  };

  // A stone that was played and taken in one move was never drawn, and bursts all the same.
  const fleeting = (from?.news ?? []).flatMap((it) => (it.kind === "captured" ? it.points : []));
  const bursts = [...new Set([...(moved?.gone ?? []), ...fleeting])].map((point) => {
    const colour = from && colourAt(from.stones, point);
    const ring = svg("circle", { class: "blast", r: radius, "stroke-width": radius / 4 });
    const burst = svg("g", { class: "bursts" }, colour && stone(colour, radius), ring);
    burst.addEventListener("animationend", () => burst.remove());
    return at(homes[point], burst);
  });
  return [cells.map(drawLabel), cells.map(drawStone), cells.map(drawTerritory), bursts];
}
