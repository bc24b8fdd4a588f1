// The key under a board.

import { h, svg } from "../lib/dom.js";
import { paint } from "./paint.js";

/**
 * @param {string} caption
 * @param {{class: string, color?: string}} look
 */
function entry(caption, look) {
  const square = { width: 1, height: 1, rx: 0.15 };
  const swatch = svg("svg", { class: "stone-icon", viewBox: "0 0 1 1", "aria-hidden": "true" },
    svg("rect", { ...square, fill: paint("wood") }),
    svg("rect", { ...square, ...look, fill: "currentcolor" }));
  return h("span", {}, swatch, caption);
}

/**
 * What the tints and the faint stones on a board stand for.
 * @param {Position} position
 */
export function legend({ figures: { zones, fog }, sealed }) {
  const kinds = [...new Map(zones.map((it) => [it.caption + it.tint, it])).values()];
  return [
    kinds.map(({ caption, tint }) => caption && entry(caption, { class: "zone", color: tint })),
    fog.length > 0 && entry("fog", { class: "fog" }),
    sealed.length > 0 && h("span", {}, "A dashed stone is sealed"),
  ];
}
