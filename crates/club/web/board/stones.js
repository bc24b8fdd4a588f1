// The stones of a position, and what is marked on them.

import { svg } from "../lib/dom.js";
import { motion } from "./motion.js";
import { colourAt, paint, stone } from "./paint.js";
import { drawSign, drawText } from "./texts.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Cell} Cell */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Cell | undefined} cell there is none for a point that is not on this board
 * @param {...Child} children
 */
export function at(cell, ...children) {
  const transform = `translate(${cell?.x} ${cell?.y})`;
  return cell && svg("g", { transform, class: cell.echo && "echo" }, children);
}

/**
 * The sign and the text that some figures have for each point.
 * @param {Figures} figures
 * @param {number} radius
 */
export function marksOf(figures, radius) {
  const [signs, texts] = [new Map(figures.signs), new Map(figures.texts)];
  return (/** @type {number} */ point, /** @type {boolean} */ isOnStone) => {
    const [sign, text] = [signs.get(point), texts.get(point)];
    const marks = [sign && drawSign(sign, radius), text && drawText(text, radius, isOnStone)];
    return marks.flatMap((mark) => mark || []);
  };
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
  const [further, dead] = [new Map(position.further), new Set(position.dead)];
  const marksOn = marksOf(position.figures, radius);

  const drawStone = (/** @type {Cell} */ cell) => {
    const { point } = cell;
    const colour = colourAt(position.stones, point);
    if (!colour) return null;
    const [element, marks] = [stone(colour, radius, further.get(point)), marksOn(point, true)];
    element.dataset.point = cell.echo ? "" : layout.names[point];
    element.classList.toggle("dead", dead.has(point));
    element.append(...marks);
    if (position.last.includes(point)) {
      const isFull = marks.length > 0 || further.has(point);
      const [kind, r] = isFull ? ["last rim", radius] : ["last", radius / 2];
      element.append(svg("circle", { class: kind, r, "stroke-width": radius / 6 }));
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
    const marks = colourAt(position.stones, cell.point) ? [] : marksOn(cell.point, false);
    return marks.length > 0 && at(cell, marks);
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
