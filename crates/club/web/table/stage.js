// The boards of a game.

import { legend } from "../board/legend.js";
import { stoneIcon } from "../board/paint.js";
import { Parts } from "../board/parts.js";
import { button, fill, h, refill } from "../lib/dom.js";

/** @typedef {import("../board/board.js").Board} Board */

/** @param {Record<string, number>} prisoners */
function tally(prisoners) {
  const taken = Object.entries(prisoners).map(([colour, count]) =>
    h("span", { role: "img", "aria-label": `${colour} ${count}` }, stoneIcon(colour), `${count}`));
  return h("span", {}, "Prisoners taken", taken);
}

export class Stage {
  element = h("div", { class: "stage" });
  /** @type {Parts[]} */
  boards = [];
  /** The viewer's own board. */
  home = 0;
  /** @type {Map<Board, HTMLElement>} */
  #captions = new Map();
  /** @type {Geometry | null} */
  #geometry = null;
  #viewer = "";

  /**
   * @param {Scene} scene
   * @param {Told[] | null} news what led to it, or null if it does not follow from the last one
   */
  show(scene, news) {
    const { geometry } = scene;
    const isNew = geometry !== this.#geometry &&
      JSON.stringify(geometry) !== JSON.stringify(this.#geometry);
    if (isNew) this.#build(scene);
    const follows = !isNew && scene.you === this.#viewer;
    [this.#geometry, this.#viewer] = [geometry, scene.you];
    this.home = scene.seats.find((it) => it.seat === scene.you)?.board ?? 0;
    if (!follows) this.#bringForward(this.home);
    this.boards.forEach((board, index) => {
      const here = news?.filter((event) => (event.board ?? index + 1) === index + 1);
      const position = scene.boards[index];
      board.show(position, (follows && here) || null);
      board.parts.forEach((part, number) => this.#caption(part, position, index, number));
    });
  }

  /** @param {number} chosen the board that a narrow screen has room for */
  #bringForward(chosen) {
    this.boards.forEach((board, index) => board.parts.forEach((part) =>
      part.element.parentElement?.classList.toggle("other", index !== chosen)));
  }

  /**
   * @param {Board} part
   * @param {Position} position
   * @param {number} index the board's
   * @param {number} number the part's
   */
  #caption(part, position, index, number) {
    const [caption, prisoners] = [this.#captions.get(part), position.partPrisoners[number]];
    const isLast = number === this.boards[index].parts.length - 1;
    const { figures: { zones, fog }, sealed } = position;
    const key = [zones.map((it) => [it.tint, it.caption]), !fog.length, sealed];
    if (!caption) return;
    refill(caption, [key, prisoners, this.home], () => [
      prisoners && [h("b", {}, `Board ${number + 1}`), tally(prisoners)],
      isLast && legend(position),
      this.#notes(part, index),
    ]);
  }

  /**
   * @param {Board} part
   * @param {number} index its board's
   */
  #notes(part, index) {
    const { pans, seams } = part.layout;
    const [isAlone, next] = [this.boards.length === 1, (index + 1) % this.boards.length];
    const notes = [
      seams.length > 0 && "Points with the same letter are neighbours",
      pans && "Drag to pan",
      !isAlone && `Board ${index + 1} of ${this.boards.length}`,
    ];
    const label = `${next === this.home ? "Back to" : "See"} board ${next + 1}`;
    return [
      notes.map((note) => note && h("span", {}, note)),
      !isAlone && button(label, () => this.#bringForward(next), { class: "small" }),
    ];
  }

  /** @param {Scene} scene */
  #build({ geometry: { names, boards } }) {
    const label = (/** @type {number} */ index) => (/** @type {number} */ part) =>
      ["Board", boards.length > 1 && index + 1, boards[index].length > 1 && part + 1]
        .filter(Boolean).join(" ");
    this.boards = boards.map((sheets, index) => new Parts(names, sheets, label(index)));
    const parts = this.boards.flatMap((board) => board.parts);
    this.#captions = new Map(parts.map((part) => [part, h("figcaption")]));
    const boxes = parts.map((part) => part.layout.box);
    const width = boxes.reduce((sum, box) => sum + box.width, 0);
    const height = Math.max(...boxes.map((box) => box.height));
    this.element.style.setProperty("--boards", String(width / height));
    fill(this.element, parts.map((part) => {
      const { sheet, box } = part.layout;
      const figure = h("figure", { class: sheet.prefix ? "part" : null },
        part.element, this.#captions.get(part));
      figure.style.setProperty("--columns", String(box.width));
      return figure;
    }));
  }
}
