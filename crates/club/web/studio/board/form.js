// The board form: a canvas, and the tools round it.

import { button, fill, h, REPEATS } from "../../lib/dom.js";
import { fileButton } from "../../pages/fields.js";
import { field, headingFields, menu, segments } from "../controls.js";
import { askPlainly } from "../live/trial.js";
import { Canvas } from "./canvas.js";
import { Graph, rounded } from "./graph.js";
import { fetchPicture, storePicture } from "./pictures.js";

/** @typedef {import("./canvas.js").Tool} Tool */

/** @type {Record<Tool, [string, string]>} */
const TOOLS = {
  add: ["Add", "Press where a point is to be. It is joined to its neighbours on the grid."],
  move: ["Move", "Drag a point. Its lines follow."],
  join: ["Join", "Drag from one point to another, or press one and then the other."],
  remove: ["Remove", "Press a point or a line to take it away."],
  black: ["Black", "Press a point to give it an opening stone, or to take that off."],
  white: ["White", "Press a point to give it an opening stone, or to take that off."],
};
const FREEHAND = "Press where a point is to be. It is joined to the last one; press that again " +
  "to start afresh.";
const SEAMS = [["open", "Not joined"], ["glued", "Glued"], ["twisted", "Glued with a twist"]];
/** A new picture is so many steps wide. */
const PICTURE_STEPS = 10;

/**
 * The board on which a rule is played, to be changed.
 * @param {string} rule
 */
export async function graphOfRule(rule) {
  /** @type {{points: [number, number, string | null][], lines: XY[], seams: Seam[]}} */
  const { points, lines, seams } = await askPlainly("points", { with: [rule] });
  const graph = Object.assign(new Graph(), { seams });
  const spots = points.map(([x, y, stone]) => Object.assign(graph.add(x, -y), stone && { stone }));
  graph.lines = lines.map(([a, b]) => [spots[a], spots[b]]);
  graph.glued().forEach((line) => graph.cut(line));
  return graph;
}

export class BoardForm {
  #hint = h("p", { class: "hint" });
  #snaps = h("input", { type: "checkbox" });
  #picture = h("div", { class: "row" });
  /** @type {Tool} */
  #tool = "add";
  #form;
  #changed;
  #canvas;

  /**
   * @param {import("./script.js").BoardForm} form
   * @param {() => void} changed
   */
  constructor(form, changed) {
    this.#form = form;
    this.#changed = changed;
    this.#canvas = new Canvas(form.graph, changed);
    const { graph } = form;
    const tools = Object.entries(TOOLS).map(([tool, [label]]) =>
      /** @type {[Tool, string]} */ ([tool, label]));
    const seam = (/** @type {string} */ label, /** @type {number} */ axis) =>
      field(label, menu(SEAMS, graph.seams[axis],
        (value) => this.#edit(() => (graph.seams[axis] = /** @type {Seam} */ (value)))));
    this.#snaps.checked = !form.picture &&
      graph.points.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y));
    this.#snaps.addEventListener("change", () => this.#take(this.#tool));
    this.element = h("div", { class: "stack" },
      h("div", { class: "drawing" },
        segments("Tool", tools, this.#tool, (tool) => this.#take(tool)),
        this.#hint,
        this.#canvas.element,
      ),
      h("div", { class: "row" },
        h("label", { class: "tick" }, this.#snaps, "Keep to the grid"),
        button("Mirror right", () => this.#edit(() => graph.mirror("x")), { class: "small" }),
        button("Mirror down", () => this.#edit(() => graph.mirror("y")), { class: "small" }),
      ),
      this.#picture,
      h("div", { class: "fields" }, seam("Left and right", 0), seam("Top and bottom", 1)),
      headingFields(form, changed),
    );
    this.#take(this.#tool);
    void this.#showPicture();
  }

  /** @param {Tool} tool */
  #take(tool) {
    [this.#tool, this.#canvas.snaps] = [tool, this.#snaps.checked];
    this.#hint.textContent = tool === "add" && !this.#snaps.checked ? FREEHAND : TOOLS[tool][1];
    this.#canvas.take(tool);
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.#canvas.refit();
    this.#changed();
  }

  /** @param {import("./script.js").Backdrop | null} picture */
  #usePicture(picture) {
    this.#edit(() => (this.#form.picture = picture));
    return this.#showPicture();
  }

  /** @param {File} file */
  async #trace(file) {
    const name = await storePicture(file);
    if (!name) return;
    const { left, top } = this.#form.graph.bounds;
    const pixels = Math.ceil((await fetchPicture(name)).width / PICTURE_STEPS);
    this.#snaps.checked = false;
    this.#take(this.#tool);
    await this.#usePicture({ name, pixels, x: rounded(left - 1), y: rounded(top - 1) });
  }

  async #showPicture() {
    const { picture } = this.#form;
    const resize = (/** @type {string} */ label, /** @type {number} */ by) => picture &&
      button(label, () => {
        const step = Math.max(1, Math.round(picture.pixels / 10));
        return this.#usePicture({ ...picture, pixels: Math.max(1, picture.pixels + by * step) });
      }, { class: "small", ...REPEATS });
    fill(this.#picture, picture
      ? [resize("Larger picture", -1), resize("Smaller picture", 1),
        button("No picture", () => this.#usePicture(null), { class: "small" })]
      : [fileButton("Trace a picture", (file) => this.#trace(file), "image/png, image/jpeg"),
        h("small", {}, "A PNG or JPEG, such as a map")]);
    const image = picture && (await fetchPicture(picture.name));
    this.#canvas.image = image && {
      href: image.src, x: picture.x, y: picture.y,
      width: image.width / picture.pixels, height: image.height / picture.pixels,
    };
    this.#canvas.refit();
  }
}
