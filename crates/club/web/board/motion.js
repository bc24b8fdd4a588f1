// What happened between two positions, as far as the eye needs it.

import { colourAt } from "./paint.js";

/** The core's events for stones that leave the board. */
const LOSSES = ["captured", "removed"];

/**
 * The points from which stones were taken.
 * @param {Told[]} news
 */
export function losses(news) {
  return news.flatMap((event) => (LOSSES.includes(event.kind) ? event.points : []));
}

/**
 * Tells stones that slid from stones that came and went. A stone that is gone, and that no event
 * says was taken, has moved to the nearest newcomer of its colour, by choice in a straight line.
 * @param {import("./layout.js").Layout} layout
 * @param {string} before
 * @param {Position} after
 * @param {Told[]} news
 * @returns {{slides: Map<number, number>, gone: number[]}} slides map an end to its start
 */
export function motion({ homes }, before, after, news) {
  const changed = homes.flatMap((it) => it.point).filter((at) => before[at] !== after.stones[at]);
  const taken = new Set(losses(news));
  const gone = new Set(changed.filter((point) => colourAt(before, point)));
  const starts = [...gone].filter((point) => !taken.has(point));
  const pairs = starts.flatMap((from) =>
    changed.filter((to) => after.stones[to] === before[from]).map((to) => {
      const [dx, dy] = [homes[to].x - homes[from].x, homes[to].y - homes[from].y];
      const penalty = (dx && dy ? 50 : 0) + (after.last.includes(to) ? 100 : 0);
      return { from, to, cost: Math.hypot(dx, dy) + penalty };
    }));
  /** @type {Map<number, number>} */
  const slides = new Map();
  for (const { from, to } of pairs.sort((a, b) => a.cost - b.cost)) {
    if (!slides.has(to) && gone.delete(from)) slides.set(to, from);
  }
  return { slides, gone: [...gone] };
}
