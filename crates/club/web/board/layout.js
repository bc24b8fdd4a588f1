// Where each point is drawn. A lattice with glued sides can be panned, and shows a faint echo of
// what lies across each seam.

import { findSeams } from "./seams.js";

/** @typedef {{point: number, x: number, y: number, echo: boolean}} Cell */

/**
 * @param {number} value
 * @param {number} size
 */
const wrapped = (value, size) => ((value % size) + size) % size;

/** @param {XY[]} places */
function closestPair(places) {
  let closest = Infinity;
  places.forEach(([x, y], index) => {
    for (const [u, v] of places.slice(index + 1)) {
      closest = Math.min(closest, Math.hypot(x - u, y - v));
    }
  });
  return closest;
}

export class Layout {
  /**
   * @param {string[]} names
   * @param {Sheet} sheet
   * @param {XY} pan how many columns and rows the board is shifted by
   */
  constructor(names, sheet, pan = [0, 0]) {
    const { grid, points } = sheet;
    const places = points.map(([, at]) => at);
    this.names = names;
    this.sheet = sheet;
    this.pan = pan;
    this.wraps = [0, 1].map((axis) => Boolean(grid && grid.seams[axis] !== "open"));
    this.pans = this.wraps.includes(true);
    /** @type {Map<string, number>} */
    this.byCell = new Map(points.map(([point, at]) => [String(at), point]));
    /** @type {Cell[]} */
    this.cells = grid
      ? this.#latticeCells(grid)
      : points.map(([point, [x, y]]) => ({ point, x, y, echo: false }));
    /**
     * Each point's own cell. A point that is missing, or lies in another part, has none.
     * @type {Cell[]}
     */
    this.homes = [];
    for (const cell of this.cells) if (!cell.echo) this.homes[cell.point] = cell;
    /** @type {import("./seams.js").Stitch[]} */
    const far = sheet.stitches.map(([a, b]) => [this.homes[a], this.homes[b]]);
    this.seams = findSeams(far, this.cells);
    /** The stitches that belong to no seam. */
    this.leaps = far.filter(([a, b]) => !this.across(a.point).includes(b));
    this.radius = grid ? 0.485 : Math.min(0.7, Math.max(0.2, closestPair(places) * 0.485));

    const corners = grid
      ? [[0, 0], [grid.width - 1, grid.height - 1]]
      : places.concat(sheet.lines.flatMap((it) => it[2]), sheet.coordinates.map((it) => it.at));
    const span = (/** @type {number} */ axis) => {
      const hem = Number(this.wraps[axis] || this.seams.length > 0);
      const rim = grid ? 1.05 + hem : sheet.coordinates.length ? 0.6 : this.radius + 0.9;
      const low = corners.reduce((least, at) => Math.min(least, at[axis]), Infinity);
      const high = corners.reduce((most, at) => Math.max(most, at[axis]), -Infinity);
      return [low - rim, high - low + 2 * rim];
    };
    const [[x, width], [y, height]] = [span(0), span(1)];
    this.box = { x, y, width, height };
    /** The size of type that can be read on a phone, as far as the points leave room for it. */
    this.type = Math.min(0.8, Math.max(0.25, width / (sheet.coordinates.length ? 31 : 38)));
  }

  /** @param {Grid} grid */
  #latticeCells({ width, height }) {
    const [across, down] = this.wraps.map(Number);
    /** @type {Cell[]} */
    const cells = [];
    for (let y = 0 - down; y < height + down; y++) {
      for (let x = 0 - across; x < width + across; x++) {
        const point = this.pointAt(x, y);
        const echo = x < 0 || y < 0 || x >= width || y >= height;
        if (point !== undefined) cells.push({ point, x, y, echo });
      }
    }
    return cells;
  }

  /**
   * A point's neighbours on the other side of a seam.
   * @param {number} point
   */
  across(point) {
    const stitches = this.seams.flatMap((seam) => seam.stitches);
    return stitches.flatMap(([a, b]) => (a.point === point ? [b] : b.point === point ? [a] : []));
  }

  /**
   * The point of a lattice that is drawn at a column and a row, counted from the top left.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    if (!this.sheet.grid) return undefined;
    const { width, height, seams } = this.sheet.grid;
    const sizes = [width, height];
    const at = [x - this.pan[0], y - this.pan[1]];
    for (const axis of [0, 1]) {
      if (!this.wraps[axis]) continue;
      const crossings = Math.floor(at[axis] / sizes[axis]);
      at[axis] = wrapped(at[axis], sizes[axis]);
      if (seams[axis] === "twisted" && crossings % 2) {
        at[1 - axis] = sizes[1 - axis] - 1 - at[1 - axis];
      }
    }
    return this.byCell.get(String(at));
  }

  /**
   * The point under a finger.
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    const distance = (/** @type {Cell} */ cell) => Math.hypot(cell.x - x, cell.y - y);
    const best = this.cells.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    return distance(best) < this.radius * 2 ? best.point : null;
  }

  /**
   * Where an arrow key leads: to the nearest point in that direction, on any graph.
   * @param {number} from
   * @param {XY} direction
   */
  towards(from, [dx, dy]) {
    const home = this.homes[from];
    const cost = (/** @type {Cell} */ { x, y }) => {
      const ahead = (x - home.x) * dx + (y - home.y) * dy;
      const aside = Math.abs((x - home.x) * dy - (y - home.y) * dx);
      return ahead > 0.01 ? ahead + 2 * aside : Infinity;
    };
    return this.cells.reduce((a, b) => (cost(b) < cost(a) ? b : a), home).point;
  }

  /**
   * The points that a shape covers with its middle on a point, nudged to stay on the board.
   * @param {XY[]} cells the shape's, from its top left
   * @param {number} point
   * @returns {number[]}
   */
  covered(cells, point) {
    const { grid } = this.sheet;
    if (!grid) return [];
    const middle = cells[Math.floor(cells.length / 2)];
    const { x, y } = this.homes[point];
    const [left, top] = [x, y].map((at, axis) => {
      const room = [grid.width, grid.height][axis] - 1 - Math.max(...cells.map((it) => it[axis]));
      return this.wraps[axis] ? at - middle[axis] : Math.max(0, Math.min(room, at - middle[axis]));
    });
    return cells.flatMap(([dx, dy]) => this.pointAt(left + dx, top + dy) ?? []);
  }
}
