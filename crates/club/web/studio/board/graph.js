// A board that is being drawn, and what can be done to it. `y` goes down, as on the screen.

/** @typedef {{x: number, y: number, stone?: string}} Spot */
/** @typedef {[Spot, Spot]} Line */

const MOST_POINTS = 1000;

/** @param {number} length */
export function rounded(length) {
  return Math.round(length * 100) / 100 || 0;
}

export class Graph {
  /** @type {Spot[]} */
  points = [];
  /** @type {Line[]} */
  lines = [];
  /** How left and right are joined, and how top and bottom are. @type {Seam[]} */
  seams = ["open", "open"];

  /**
   * @param {number} width
   * @param {number} height
   */
  static lattice(width, height) {
    const graph = new Graph();
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) graph.add(x, y);
    graph.lines = graph.adjacent();
    return graph;
  }

  get bounds() {
    const along = (/** @type {"x" | "y"} */ axis) =>
      (this.points.length ? this.points.map((point) => point[axis]) : [0]);
    const [xs, ys] = [along("x"), along("y")];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { left, top, right: Math.max(...xs), bottom: Math.max(...ys) };
  }

  /**
   * The nearest point to a place, if any is within reach.
   * @param {number} x
   * @param {number} y
   */
  at(x, y, reach = 0.02) {
    const distance = (/** @type {Spot} */ point) => Math.hypot(point.x - x, point.y - y);
    return this.points.filter((it) => distance(it) <= reach)
      .sort((a, b) => distance(a) - distance(b)).at(0);
  }

  /**
   * The point at a place, which is added if it is new.
   * @param {number} x
   * @param {number} y
   */
  add(x, y) {
    const known = this.at(x, y);
    if (known) return known;
    this.#checkRoomFor(1);
    this.points.push({ x: rounded(x), y: rounded(y) });
    return this.points[this.points.length - 1];
  }

  /** @param {number} more */
  #checkRoomFor(more) {
    if (this.points.length + more <= MOST_POINTS) return;
    throw new Error(`a board that is drawn here can have ${MOST_POINTS} points`);
  }

  /** @param {Spot} point */
  remove(point) {
    this.points = this.points.filter((it) => it !== point);
    this.lines = this.lines.filter((line) => !line.includes(point));
  }

  /** @param {Line} line */
  has([a, b]) {
    return this.lines.some((line) => line.includes(a) && line.includes(b));
  }

  /** @param {Line} line */
  join(line) {
    if (line[0] !== line[1] && !this.has(line)) this.lines.push(line);
  }

  /** @param {Line} line */
  cut([a, b]) {
    this.lines = this.lines.filter((line) => !(line.includes(a) && line.includes(b)));
  }

  /**
   * The pairs of points that are one step apart, across or down.
   * @returns {Line[]}
   */
  adjacent() {
    const key = (/** @type {number[]} */ ...place) => String(place.map(rounded));
    const places = new Map(this.points.map((point) => [key(point.x, point.y), point]));
    return this.points.flatMap((point) => [key(point.x + 1, point.y), key(point.x, point.y + 1)]
      .flatMap((place) => places.get(place) ?? [])
      .map((other) => /** @type {Line} */ ([point, other])));
  }

  /**
   * The pairs of points that the glued sides join.
   * @returns {Line[]}
   */
  glued() {
    const { left, top, right, bottom } = this.bounds;
    const [across, down] = this.seams;
    const partners = (/** @type {Spot} */ { x, y }) => [
      across !== "open" && x === right && this.at(left, across === "glued" ? y : top + bottom - y),
      down !== "open" && y === top && this.at(down === "glued" ? x : left + right - x, bottom),
    ];
    return this.points.flatMap((point) => partners(point).flatMap((other) =>
      (other && other !== point ? [/** @type {Line} */ ([point, other])] : [])));
  }

  /**
   * Adds the board's image in a mirror that stands on its right side, or on its bottom.
   * @param {"x" | "y"} axis
   */
  mirror(axis) {
    const line = axis === "x" ? this.bounds.right : this.bounds.bottom;
    this.#checkRoomFor(this.points.filter((it) => it[axis] < line).length);
    const images = new Map([...this.points].map((point) => {
      const image = { ...point, [axis]: 2 * line - point[axis] };
      return [point, Object.assign(this.add(image.x, image.y), { stone: point.stone })];
    }));
    for (const [a, b] of [...this.lines]) this.join([images.get(a) ?? a, images.get(b) ?? b]);
  }
}
