// The script of a drawn board. One that lies on a lattice keeps its rows and columns, so that rules
// which need those combine with it. Any other is a list of points and lines.

import { block, faithfully, headingOf, indented, script, wrapped } from "../writing.js";
import { Graph, rounded } from "./graph.js";

/** @typedef {import("./graph.js").Spot} Spot */
/** @typedef {import("./graph.js").Line} Line */
/** @typedef {(point: Spot) => string} Namer */

/**
 * @typedef {object} Backdrop
 * @property {string} name that of a picture of the club's
 * @property {number} x where its top left corner lies
 * @property {number} y
 * @property {number} pixels how many of them make a step
 */

/** @typedef {{title: string, summary: string, graph: Graph, picture: Backdrop | null}} BoardForm */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** Columns or rows that lie closer than this leave no room for their names. */
const LEAST_GAP = 0.4;
const SIDES = ['"left", "right"', '"top", "bottom"'];
const SEAMS = new Map([["glued", "glue"], ["twisted", "twist"]]);

/**
 * The points from the bottom left, each with its place as a script has it: with `y` up.
 * @param {Graph} graph
 * @returns {Map<Spot, XY>}
 */
function placesOf({ points, bounds: { left, bottom } }) {
  const sorted = [...points].sort((a, b) => b.y - a.y || a.x - b.x);
  return new Map(sorted.map((it) => [it, [rounded(it.x - left), rounded(bottom - it.y)]]));
}

/**
 * Each line once, as the names of its ends.
 * @param {Line[]} lines
 * @param {Namer} name
 */
function named(lines, name) {
  const order = new Intl.Collator("en", { numeric: true }).compare;
  const pairs = lines.map((line) => `"${line.map(name).sort(order).join('", "')}"`);
  return [...new Set(pairs)].sort(order);
}

/**
 * @param {Graph} graph
 * @param {Map<Spot, XY>} places
 */
function asLattice(graph, places) {
  const fits = (/** @type {number} */ it) => Number.isInteger(it) && it < COLUMNS.length;
  if (!places.size || ![...places.values()].flat().every(fits)) return null;
  /** @type {Namer} */
  const name = (point) => {
    const [x, y] = places.get(point) ?? [0, 0];
    return COLUMNS[x] + (y + 1);
  };
  const [usual, drawn] = [graph.adjacent(), graph.lines].map((it) => new Set(named(it, name)));
  const cut = [...usual].filter((line) => !drawn.has(line));
  const joined = [...drawn].filter((line) => !usual.has(line));
  if (2 * (cut.length + joined.length) > Math.max(usual.size, drawn.size)) return null;
  const { left, top, right, bottom } = graph.bounds;
  const [width, height] = [right - left + 1, bottom - top + 1].map(Math.round);
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (graph.at(left + x, top + y) ? "+" : ".")).join(" "));
  const shape = places.size === width * height
    ? [`board.lattice(${width}, ${height});`]
    : ["board.picture(`", ...indented(rows), "`);"];
  const seams = graph.seams.flatMap((seam, axis) =>
    (SEAMS.has(seam) ? [`board.${SEAMS.get(seam)}(${SIDES[axis]});`] : []));
  const lines = [cut.map((it) => `board.cut(${it});`), joined.map((it) => `board.join(${it});`)];
  return { name, constants: [], lines: [shape, ...lines, seams].flat() };
}

/**
 * Points that stand in columns and rows are named by those, which can be written in the margin.
 * @param {Map<Spot, XY>} places
 * @returns {Namer}
 */
function namer(places) {
  const [columns, rows] = [0, 1].map((axis) =>
    [...new Set([...places.values()].map((place) => place[axis]))].sort((a, b) => a - b));
  const isRegular = [columns, rows].every((lines) => lines.length < places.size &&
    lines.every((line, index) => !index || line - lines[index - 1] >= LEAST_GAP));
  const names = new Map([...places].map(([point, [x, y]], index) => [point,
    isRegular ? columnName(columns.indexOf(x)) + (rows.indexOf(y) + 1) : `P${index + 1}`]));
  return (point) => names.get(point) ?? "";
}

/**
 * @param {number} index
 * @returns {string}
 */
function columnName(index) {
  const rounds = Math.floor(index / COLUMNS.length);
  return (rounds ? columnName(rounds - 1) : "") + COLUMNS[index % COLUMNS.length];
}

/**
 * @param {Graph} graph
 * @param {Map<Spot, XY>} places
 */
function asList(graph, places) {
  const name = namer(places);
  const list = (/** @type {string} */ constant, /** @type {string[]} */ items) =>
    [`const ${constant} = [`, ...wrapped(items.map((item) => `[${item}],`), "    "), "];"];
  const constants = [
    list("SPOTS", [...places].map(([point, [x, y]]) => `"${name(point)}", ${x}, ${y}`)),
    list("LINES", named([...graph.lines, ...graph.glued()], name)),
  ];
  const lines = [
    "board.clear();",
    ...block("for spot in SPOTS", ["board.add(spot[0], spot[1], spot[2]);"]),
    ...block("for line in LINES", ["board.join(line[0], line[1]);"]),
  ];
  return { name, constants, lines };
}

/** @param {BoardForm} form */
export function writeBoard({ graph, picture, ...heading }) {
  const places = placesOf(graph);
  const { name, constants, lines } = asLattice(graph, places) ?? asList(graph, places);
  const points = [...places.keys()];
  const stones = ["black", "white"].flatMap((colour) => {
    const names = points.filter((point) => point.stone === colour).map(name);
    return names.length ? [`game.put("${colour}", "${names.join(" ")}");`] : [];
  });
  // It takes two points to fit a picture to the board.
  const shown = points.length > 1 ? picture : null;
  const pins = shown && [points[0], points[points.length - 1]].map((point) => {
    const pixel = [point.x - shown.x, point.y - shown.y].map((it) => rounded(it * shown.pixels));
    return `${name(point)}: [${pixel.join(", ")}]`;
  });
  const option = `rule.option("map", "${shown?.name}", "The picture behind it").file("picture");`;
  return script(heading, [
    ...constants,
    block("fn define(rule)", ['rule.without("size");', ...(shown ? [option] : [])]),
    block("fn board(board)", lines),
    ...(stones.length ? [block("fn setup(game)", stones)] : []),
    ...(pins ? [block("fn panels(game)", [`game.backdrop("map", #{ ${pins.join(", ")} });`])] : []),
  ]);
}

/**
 * The graph of a script, and its points by name.
 * @param {string} text
 * @returns {[Graph, (name: string) => Spot]}
 */
function graphOf(text) {
  const constant = (/** @type {string} */ name) =>
    JSON.parse(`[${text.split(`const ${name} = [`)[1].split("];")[0].replace(/,\s*$/, "")}]`);
  if (text.includes("board.clear();")) {
    const graph = new Graph();
    const spots = new Map(constant("SPOTS").map(
      (/** @type {[string, number, number]} */ [name, x, y]) => [name, graph.add(x, -y)]));
    graph.lines = constant("LINES").map((/** @type {string[]} */ ends) =>
      ends.map((name) => spots.get(name)));
    const { top } = graph.bounds;
    for (const point of graph.points) point.y = rounded(point.y - top);
    return [graph, (name) => spots.get(name)];
  }
  const [, width, height] = text.match(/board\.lattice\((\d+), (\d+)\)/) ?? [];
  const graph = width ? Graph.lattice(Number(width), Number(height)) : new Graph();
  text.match(/^ {8}[+. ]+$/gm)?.forEach((row, y) =>
    row.trim().split(" ").forEach((letter, x) => letter === "+" && graph.add(x, y)));
  graph.lines = graph.adjacent();
  const { bottom } = graph.bounds;
  const point = (/** @type {string} */ name) =>
    graph.add(COLUMNS.indexOf(name[0]), bottom + 1 - Number(name.slice(1)));
  for (const [, verb, a, b] of text.matchAll(/board\.(cut|join)\("(\w+)", "(\w+)"\)/g)) {
    graph[verb === "cut" ? "cut" : "join"]([point(a), point(b)]);
  }
  graph.seams = SIDES.map((sides) => /** @type {Seam} */ (
    [...SEAMS].find(([, verb]) => text.includes(`board.${verb}(${sides})`))?.[0] ?? "open"));
  return [graph, point];
}

/**
 * @param {string} text
 * @param {(name: string) => Spot} point
 * @returns {Backdrop | null}
 */
function pictureOf(text, point) {
  const name = text.match(/rule\.option\("map", "([^"]+)"/)?.[1];
  if (!name) return null;
  const [a, b] = [...text.matchAll(/(\w+): \[(-?[\d.]+), (-?[\d.]+)\]/g)]
    .map(([, at, across, down]) => ({ ...point(at), across: Number(across), down: Number(down) }));
  const pixels = Math.round(
    Math.hypot(a.across - b.across, a.down - b.down) / Math.hypot(a.x - b.x, a.y - b.y));
  return { name, pixels, x: rounded(a.x - a.across / pixels), y: rounded(a.y - a.down / pixels) };
}

/**
 * @param {string} text
 * @returns {BoardForm | null}
 */
export function readBoard(text) {
  return faithfully(text, () => {
    const [graph, point] = graphOf(text);
    for (const [, stone, names] of text.matchAll(/game\.put\("(\w+)", "([^"]*)"\)/g)) {
      for (const name of names.split(" ")) point(name).stone = stone;
    }
    return { ...headingOf(text), graph, picture: pictureOf(text, point) };
  }, writeBoard);
}
