// The wood and the stones.

import { svg } from "../lib/dom.js";

/** In the order of the digits that stand for them, each with its light, its body and its shade. */
const SHADES = {
  black: ["#74767a", "#26272a", "#08080a"],
  white: ["#ffffff", "#f3f1ea", "#c2beb2"],
  red: ["#ff9f8e", "#d23b2b", "#87180f"],
  blue: ["#9cc6ff", "#2c69cf", "#143a80"],
  green: ["#9ee3a8", "#2e9450", "#13542b"],
  yellow: ["#fffac2", "#f6d32d", "#b38a00"],
  neutral: ["#d9bfe8", "#8f62ad", "#503266"],
  unknown: ["#dcdcdc", "#9a9a9c", "#5e5e62"],
};
const COLOURS = Object.keys(SHADES);
const GRAIN_LINES = 90;

/**
 * @param {string} letters
 * @param {number} point
 * @returns {string | undefined}
 */
export function colourAt(letters, point) {
  return COLOURS[Number(letters[point])];
}

/** @param {string} name */
export function isColour(name) {
  return COLOURS.includes(name);
}

/**
 * @param {number} offset
 * @param {string} colour
 */
const stop = (offset, colour) => svg("stop", { offset, "stop-color": colour });

/** Adds the gradients to the page, once. */
function mixPaints() {
  if (document.getElementById("paint-wood")) return;
  const stones = Object.entries(SHADES).map(([name, [light, body, shade]]) =>
    svg("radialGradient", { id: `paint-${name}`, cx: 0.36, cy: 0.3, r: 0.78 },
      stop(0, light), stop(0.45, body), stop(1, shade)));
  const grain = Array.from({ length: GRAIN_LINES + 1 }, (_, line) => {
    const wave = Math.sin(line * 0.21) + Math.sin(line * line * 0.7) * 0.9;
    return stop(line / GRAIN_LINES, `hsl(38, 63%, ${67 + wave * 1.2}%)`);
  });
  const shadow = [stop(0.72, "rgba(50, 28, 0, .5)"), stop(1, "rgba(50, 28, 0, 0)")];
  document.documentElement.append(svg("svg", { class: "unseen", "aria-hidden": "true" },
    svg("linearGradient", { id: "paint-wood", x2: 1, y2: 0.025 }, grain),
    svg("radialGradient", { id: "paint-shadow" }, shadow),
    stones,
  ));
}

/** @param {string} name */
export function paint(name) {
  mixPaints();
  return `url(#paint-${name})`;
}

/**
 * A stone at the origin.
 * @param {string} colour
 * @param {number} radius
 * @param {string[]} further its other colours, which share a disc in its middle
 */
export function stone(colour, radius, further = []) {
  const shadow = { cx: radius * 0.1, cy: radius * 0.16, r: radius * 1.1, fill: paint("shadow") };
  return svg("g", { class: `stone ${colour}`, "data-middle": further[0] ?? colour },
    svg("circle", shadow),
    svg("circle", { r: radius, fill: paint(colour) }),
    further.map((it, index) => sector(it, radius * 0.62, index, further.length)),
  );
}

/**
 * @param {string} colour
 * @param {number} r
 * @param {number} index
 * @param {number} count
 */
function sector(colour, r, index, count) {
  const look = { class: "further", fill: paint(colour) };
  const [from, to] = [index, index + 1].map((it) => (2 * Math.PI * it) / count)
    .map((angle) => `${r * Math.sin(angle)} ${-r * Math.cos(angle)}`);
  return count === 1
    ? svg("circle", { ...look, r })
    : svg("path", { ...look, d: `M0 0L${from}A${r} ${r} 0 0 1 ${to}z` });
}

/**
 * A stone to stand in a line of text.
 * @param {string | null} colour
 */
export function stoneIcon(colour) {
  const ring = colour ? { fill: paint(colour) } : { class: "colourless" };
  return svg("svg", { class: "stone-icon", viewBox: "-1 -1 2 2", "aria-hidden": "true" },
    svg("circle", { r: 0.92, ...ring }));
}
