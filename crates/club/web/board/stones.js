// The stones of a position, and what is marked on them.

import { svg } from "../lib/dom.js";
import { drawLabel, drawMark } from "./legend.js";
import { motion } from "./motion.js";
import { colourAt, paint, stone } from "./paint.js";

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
    if (name) element.append(drawMark(name, radius));
    if (position.last.includes(point)) {
      const r = radius * (name ? 0.76 : 0.5);
      element.append(svg("circle", { class: "last", r, "stroke-width": radius / 7 }));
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

  const labels = cells.map((cell) => {
    const name = !colourAt(position.stones, cell.point) && marks.get(cell.point);
    return name ? at(cell, drawLabel(name, radius)) : null;
  });
  const sealed = position.sealed.map(([point, colour]) => at(homes[point],
    svg("circle", { class: "sealed", r: radius * 0.94, fill: paint(colour ?? "unknown") })));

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
  return [labels, sealed, cells.map(drawStone), cells.map(drawTerritory), bursts];
}
