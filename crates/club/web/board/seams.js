// Where a lattice is sewn to a far part of itself, as an unfolded solid is. Lines across the page
// would tangle, so both ends of such an edge get the same letter, on a ribbon of the same colour.

import { svg } from "../lib/dom.js";

/** @typedef {import("./layout.js").Cell} Cell */
/** @typedef {[Cell, Cell]} Stitch */
/**
 * Edges that lie side by side at both ends, and for each end the way off the board.
 * @typedef {{stitches: Stitch[], ways: XY[]}} Sewing
 */

/** @type {XY[]} */
const WAYS = [[0, -1], [0, 1], [-1, 0], [1, 0]];
const LETTERS = [..."abcdefghijkmnopqrstuvwxyzβδζθλξπσφψω"];
const RIBBONS = ["#0b3d91", "#8f130c", "#0b4f28", "#581c87", "#24262a", "#004a57", "#83125a"];
/** An edge that is alone and no longer than this is clearer as a line. */
const SHORT = 3;
/** How far a letter stands from its point. */
const REACH = 0.92;

/**
 * @param {Cell} a
 * @param {Cell} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Stitch[]} edges those whose ends are not drawn side by side
 * @param {Cell[]} cells
 * @returns {Sewing[]}
 */
export function findSeams(edges, cells) {
  const filled = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  const wayOff = (/** @type {Cell[]} */ side) =>
    WAYS.find(([dx, dy]) => side.every(({ x, y }) => !filled.has(`${x + dx} ${y + dy}`)));
  const waysOff = (/** @type {Stitch[]} */ run) =>
    [0, 1].map((end) => wayOff(run.map((it) => it[end]))).filter((way) => way !== undefined);
  /** @type {Stitch[][]} */
  const runs = [];
  for (const [a, b] of edges.filter((edge) => waysOff([edge]).length === 2)) {
    const extend = (/** @type {Stitch} */ stitch) => runs.find((run) =>
      run.some((it) => distance(it[0], stitch[0]) === 1 && distance(it[1], stitch[1]) === 1) &&
      waysOff([...run, stitch]).length === 2)?.push(stitch);
    if (!extend([a, b]) && !extend([b, a])) runs.push([[a, b]]);
  }
  return runs
    .filter((run) => run.length > 1 || distance(...run[0]) > SHORT)
    .map((stitches) => ({ stitches, ways: waysOff(stitches) }));
}

/** @param {Sewing[]} seams */
export function drawSeams(seams) {
  const all = seams.flatMap((seam) => seam.stitches);
  return seams.map(({ stitches, ways }, number) => ways.map(([dx, dy], end) => {
    const side = stitches.map((stitch) => stitch[end]);
    const places = side.map(({ x, y }) => ({ x: x + dx * REACH, y: y + dy * REACH }));
    const stubs = side.map(({ x, y }) => `M${x} ${y}l${dx / 2} ${dy / 2}`).join("");
    const ribbon = [places[0], ...places].map(({ x, y }) => `${x} ${y}`).join(" ");
    const letter = (/** @type {Stitch} */ stitch, /** @type {number} */ index) =>
      svg("text", places[index], LETTERS[all.indexOf(stitch) % LETTERS.length]);
    return svg("g", { class: "seam", color: RIBBONS[number % RIBBONS.length] },
      svg("path", { d: stubs }), svg("polyline", { points: ribbon }), stitches.map(letter));
  }));
}
