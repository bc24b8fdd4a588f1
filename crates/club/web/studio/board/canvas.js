// The surface on which a board is drawn, with a mouse or a finger.

import { paint } from "../../board/paint.js";
import { fill, set, svg } from "../../lib/dom.js";
import { rounded } from "./graph.js";

/** @typedef {import("./graph.js").Spot} Spot */
/** @typedef {import("./graph.js").Line} Line */
/** @typedef {"add" | "move" | "join" | "remove" | "black" | "white"} Tool */
/** @typedef {{href: string, x: number, y: number, width: number, height: number}} Image */

/** In steps: how near a press must be to a point, and to a line. */
const [POINT_REACH, LINE_REACH] = [0.35, 0.2];
/** The room round the board, and the least that is in sight. */
const [MARGIN, LEAST_SIDE] = [1.5, 10];

/**
 * @param {XY} place
 * @param {Line} line
 */
function distanceToLine([x, y], [a, b]) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(1, Math.max(0, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(a.x + along * dx - x, a.y + along * dy - y);
}

export class Canvas {
  /** @type {Tool} */
  #tool = "add";
  /** Whether points keep to the grid, and new ones are joined to their neighbours on it. */
  snaps = true;
  /** @type {Image | null} */
  image = null;
  element = svg("svg", { class: "canvas", role: "img", "aria-label": "The board that you draw" });
  /** The point that a line or a drag starts from. @type {Spot | undefined} */
  #held;
  /** What is in sight. It only grows, so that nothing moves under the hand. */
  #view = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  #graph;
  #changed;

  /**
   * @param {import("./graph.js").Graph} graph
   * @param {() => void} changed
   */
  constructor(graph, changed) {
    this.#graph = graph;
    this.#changed = changed;
    this.element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      this.element.setPointerCapture(event.pointerId);
      this.#press(this.#placeOf(event));
      this.draw();
    });
    this.element.addEventListener("pointermove", (event) => {
      if (event.buttons && this.#tool === "move") this.#drag(this.#placeOf(event));
    });
    this.element.addEventListener("pointerup", (event) => this.#release(this.#placeOf(event)));
    this.refit();
  }

  /** @param {Tool} tool */
  take(tool) {
    [this.#tool, this.#held] = [tool, undefined];
    this.draw();
  }

  /**
   * @param {PointerEvent} event
   * @returns {XY}
   */
  #placeOf({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /**
   * @param {XY} place
   * @returns {XY}
   */
  #snapped([x, y]) {
    return this.snaps ? [Math.round(x) || 0, Math.round(y) || 0] : [rounded(x), rounded(y)];
  }

  /** @param {XY} place */
  #press(place) {
    const [graph, tool] = [this.#graph, this.#tool];
    const point = graph.at(...place, POINT_REACH);
    if (tool === "add") {
      this.#add(point ?? graph.add(...this.#snapped(place)));
    } else if (tool === "remove" && point) {
      graph.remove(point);
    } else if (tool === "remove") {
      const line = graph.lines.find((it) => distanceToLine(place, it) < LINE_REACH);
      if (line) graph.cut(line);
    } else if (tool === "move" || tool === "join") {
      // A second press ends a line as the end of a drag does.
      if (tool === "move" || !this.#held || !point) this.#held = point;
    } else if (point) {
      point.stone = point.stone === tool ? undefined : tool;
    }
  }

  /** @param {Spot} point */
  #add(point) {
    const graph = this.#graph;
    if (this.snaps) {
      graph.adjacent().filter((line) => line.includes(point)).forEach((line) => graph.join(line));
    } else {
      if (this.#held) graph.join([this.#held, point]);
      this.#held = point === this.#held ? undefined : point;
    }
  }

  /** @param {XY} place */
  #drag(place) {
    const [x, y] = this.#snapped(place);
    const other = this.#graph.at(x, y, POINT_REACH);
    if (!this.#held || (other && other !== this.#held)) return;
    Object.assign(this.#held, { x, y });
    this.draw();
  }

  /** @param {XY} place */
  #release(place) {
    const [from, to] = [this.#held, this.#graph.at(...place, POINT_REACH)];
    const isLine = this.#tool === "join" && from && to && from !== to;
    if (isLine) this.#graph.join([from, to]);
    if (isLine || this.#tool === "move") this.#held = undefined;
    this.refit();
    this.#changed();
  }

  /** Brings all of the board and its picture into sight, with room to add to it. */
  refit() {
    const [view, { image }, own] = [this.#view, this, this.#graph.bounds];
    view.left = Math.min(view.left, own.left - MARGIN, image?.x ?? Infinity);
    view.top = Math.min(view.top, own.top - MARGIN, image?.y ?? Infinity);
    view.right = Math.max(view.right, own.right + MARGIN, view.left + LEAST_SIDE,
      image ? image.x + image.width : -Infinity);
    view.bottom = Math.max(view.bottom, own.bottom + MARGIN, view.top + LEAST_SIDE,
      image ? image.y + image.height : -Infinity);
    this.draw();
  }

  draw() {
    const [graph, { left, top, right, bottom }] = [this.#graph, this.#view];
    const box = { x: left, y: top, width: right - left, height: bottom - top };
    const path = (/** @type {Line[]} */ lines, /** @type {string} */ kind) => svg("path", {
      class: kind, d: lines.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join(""),
    });
    const steps = (/** @type {number} */ from, /** @type {number} */ to) =>
      Array.from({ length: Math.floor(to) - Math.ceil(from) + 1 }, (_, at) => Math.ceil(from) + at);
    const grid = steps(left, right).map((x) => `M${x} ${top}V${bottom}`).join("") +
      steps(top, bottom).map((y) => `M${left} ${y}H${right}`).join("");
    const glued = new Set(graph.glued().flat());
    const spot = (/** @type {Spot} */ point) => svg("circle", {
      cx: point.x,
      cy: point.y,
      r: point.stone ? 0.42 : 0.16,
      fill: point.stone ? paint(point.stone) : "currentcolor",
      class: point === this.#held ? "held" : glued.has(point) && "glued",
    });
    set(this.element, { viewBox: Object.values(box).join(" ") });
    fill(this.element,
      svg("rect", { ...box, fill: paint("wood") }),
      this.image && svg("image", { ...this.image }),
      this.snaps && svg("path", { class: "grid", d: grid }),
      path(graph.lines, "drawn"),
      graph.points.map(spot),
    );
  }
}
