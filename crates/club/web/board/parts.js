// One board of a game, which may lie in several parts that are each drawn as a board of their own.

import { Board } from "./board.js";

export class Parts {
  /**
   * @param {string[]} names
   * @param {Sheet[]} sheets
   * @param {(part: number) => string} label
   */
  constructor(names, sheets, label) {
    this.parts = sheets.map((sheet, index) => new Board(names, sheet, label(index)));
  }

  /** @param {import("./board.js").Listener | null} listener */
  set listener(listener) {
    for (const part of this.parts) part.listener = listener;
  }

  /** @type {Board["show"]} */
  show(position, news) {
    for (const part of this.parts) part.show(position, news);
  }

  /** @type {Board["showOverlay"]} */
  showOverlay(overlay) {
    for (const part of this.parts) part.showOverlay(overlay);
  }

  /** @type {Board["showPreview"]} */
  showPreview(figures) {
    for (const part of this.parts) part.showPreview(figures);
  }

  /** @type {Board["pointOut"]} */
  pointOut(signs) {
    for (const part of this.parts) part.pointOut(signs);
  }

  /** @type {import("./layout.js").Layout["covered"]} */
  covered(cells, point) {
    return this.parts.find((it) => it.layout.homes[point])?.layout.covered(cells, point) ?? [];
  }
}
