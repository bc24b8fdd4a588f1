// A board on the screen. It is handed positions and reports points, and judges nothing.

import { fill, h, set, svg } from "../lib/dom.js";
import { drawOverStones, drawZones } from "./figures.js";
import { Layout } from "./layout.js";
import { drawLines, drawSlab } from "./lines.js";
import { drawHint, drawOverlay, drawPreview } from "./overlay.js";
import { colourAt } from "./paint.js";
import { at, drawStones } from "./stones.js";

/**
 * @typedef {object} Listener
 * @property {(point: number | null) => void} hover
 * @property {(point: number, isTouch: boolean) => void} pick
 */

/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A press that travels further, in pixels, is a drag. */
const SLOP = 10;

/**
 * What some figures say of a point, for those who cannot see them.
 * @param {Figures} figures
 * @param {number} point
 */
function wordsOn({ signs, texts, tags, zones, fog }, point) {
  return [
    new Map(signs).get(point)?.name,
    new Map(texts).get(point),
    ...tags.filter((it) => it.points.includes(point)).map((it) => it.text),
    ...zones.filter((it) => it.points.includes(point)).map((it) => it.caption),
    fog.includes(point) && "fog",
  ];
}

export class Board {
  /** @type {Listener | null} */
  listener = null;
  /** @type {Position | null} */
  #position = null;
  /** @type {Overlay | null} */
  #overlay = null;
  /** @type {Figures | null} */
  #preview = null;
  /** The keyboard's point. @type {number | null} */
  #cursor = null;
  /** @type {{x: number, y: number, pan: XY, dragged: boolean} | null} */
  #press = null;
  /** @type {Record<string, number[]>} */
  #signs = {};
  #layers = {
    slab: svg("g"), zones: svg("g"), lines: svg("g"), stones: svg("g"), figures: svg("g"),
    signs: svg("g"), overlay: svg("g"), preview: svg("g"), cursor: svg("g"),
  };
  #picture = svg("svg", { "aria-hidden": "true" }, Object.values(this.#layers));
  #voice = h("span", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {string[]} names
   * @param {Sheet} sheet
   * @param {string} label
   */
  constructor(names, sheet, label) {
    this.layout = new Layout(names, sheet);
    this.element = h("div", {
      class: this.layout.pans ? "board pans" : "board",
      role: "application",
      tabindex: 0,
      "aria-label": label,
      "aria-description": "Arrow keys move between points, and Enter plays.",
    }, this.#picture, this.#voice);
    const { x, y, width, height } = this.layout.box;
    set(this.#picture, { viewBox: `${x} ${y} ${width} ${height}` });
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.addEventListener("pointerdown", (event) => this.#down(event));
    this.element.addEventListener("pointermove", (event) => this.#move(event));
    this.element.addEventListener("pointerup", (event) => this.#up(event));
    this.element.addEventListener("pointercancel", () => (this.#press = null));
    this.element.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.listener?.hover(null);
    });
    this.element.addEventListener("keydown", (event) => this.#key(event));
    fill(this.#layers.slab, drawSlab(this.layout));
    fill(this.#layers.lines, drawLines(this.layout));
  }

  /**
   * @param {Position} position
   * @param {Told[] | null} news what led to it, or null if it does not follow from the last one
   */
  show(position, news) {
    const last = this.#position;
    if (JSON.stringify(last) === JSON.stringify(position)) return;
    this.#position = position;
    this.#draw(position, last && news && { stones: last.stones, news });
  }

  /**
   * @param {Position} position
   * @param {{stones: string, news: Told[]} | null} before what to animate from
   */
  #draw(position, before) {
    fill(this.#layers.zones, drawZones(this.layout, position.figures));
    fill(this.#layers.stones, drawStones(this.layout, position, before));
    fill(this.#layers.figures, drawOverStones(this.layout, position.figures));
  }

  /** @param {Overlay | null} overlay */
  showOverlay(overlay) {
    this.#overlay = overlay;
    const position = this.#position;
    fill(this.#layers.overlay, overlay && position && drawOverlay(this.layout, position, overlay));
  }

  /** @param {Figures | null} figures */
  showPreview(figures) {
    this.#preview = figures;
    const position = this.#position;
    fill(this.#layers.preview, figures && position && drawPreview(this.layout, position, figures));
  }

  /** @param {{barred?: number[], taken?: number[]}} signs */
  pointOut(signs) {
    this.#signs = signs;
    fill(this.#layers.signs, Object.entries(signs).map(([sign, points]) =>
      points.map((point) => drawHint(this.layout, point, sign))));
  }

  /** @param {XY} pan */
  #panTo(pan) {
    const allowed = /** @type {XY} */ (pan.map((by, axis) => (this.layout.wraps[axis] ? by : 0)));
    if (String(allowed) === String(this.layout.pan) || !this.#position) return;
    this.layout = new Layout(this.layout.names, this.layout.sheet, allowed);
    fill(this.#layers.lines, drawLines(this.layout));
    this.#draw(this.#position, null);
    fill(this.#layers.cursor);
    this.showOverlay(this.#overlay);
    this.showPreview(this.#preview);
    this.pointOut(this.#signs);
  }

  /** @param {PointerEvent} event */
  #pointUnder({ clientX, clientY }) {
    const [screen, box] = [this.#picture.getBoundingClientRect(), this.layout.box];
    const scale = box.width / screen.width;
    const [x, y] = [(clientX - screen.left) * scale, (clientY - screen.top) * scale];
    return this.layout.nearest(box.x + x, box.y + y);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { clientX: x, clientY: y, isPrimary, button } = event;
    this.#press = isPrimary && button === 0 ? { x, y, pan: this.layout.pan, dragged: false } : null;
    if (this.#press && this.layout.pans) this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = event.buttons ? this.#press : null;
    if (press) {
      const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
      const step = this.#picture.getBoundingClientRect().width / this.layout.box.width;
      press.dragged ||= Math.hypot(dx, dy) > SLOP;
      const by = (/** @type {number} */ pixels) => (press.dragged ? Math.round(pixels / step) : 0);
      this.#panTo([press.pan[0] + by(dx), press.pan[1] + by(dy)]);
    } else if (event.pointerType === "mouse") {
      this.listener?.hover(this.#pointUnder(event));
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const point = this.#press && !this.#press.dragged ? this.#pointUnder(event) : null;
    this.#press = null;
    if (point !== null) this.listener?.pick(point, event.pointerType !== "mouse");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { layout } = this;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) {
      this.#panTo([layout.pan[0] + arrow[0], layout.pan[1] + arrow[1]]);
    } else if (arrow) {
      const [middle] = layout.sheet.points[Math.floor(layout.sheet.points.length / 2)];
      this.#moveCursor(this.#cursor === null ? middle : layout.towards(this.#cursor, arrow));
    } else if (["Enter", " "].includes(event.key) && this.#cursor !== null) {
      this.listener?.pick(this.#cursor, false);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} point */
  #moveCursor(point) {
    const { homes, radius, names } = this.layout;
    this.#cursor = point;
    const ring = svg("circle", { class: "cursor", r: radius * 1.1 });
    fill(this.#layers.cursor, at(homes[point], ring));
    const position = this.#position;
    const words = position && [
      colourAt(position.stones, point) ?? "empty",
      ...new Map(position.further).get(point) ?? [],
      ...wordsOn(position.figures, point),
      position.sealed.some(([it]) => it === point) && "sealed",
      position.dead.includes(point) && "dead",
      position.last.includes(point) && "last move",
    ];
    this.#voice.textContent = [names[point], ...(words ?? [])].filter(Boolean).join(", ");
    this.listener?.hover(point);
  }
}
