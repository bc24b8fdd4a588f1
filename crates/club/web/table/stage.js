// The boards of a game.

import { Board } from "../board/board.js";
import { legend } from "../board/legend.js";
import { button, fill, h, refill } from "../lib/dom.js";

export class Stage {
  element = h("div", { class: "stage" });
  /** @type {Board[]} */
  boards = [];
  /** The viewer's own board. */
  home = 0;
  /** @type {HTMLElement[]} */
  #captions = [];
  #geometry = "";
  #viewer = "";

  /**
   * @param {Scene} scene
   * @param {Told[] | null} news what led to it, or null if it does not follow from the last one
   */
  show(scene, news) {
    const geometry = JSON.stringify([scene.geometry, scene.boards.length]);
    const isNew = geometry !== this.#geometry;
    if (isNew) this.#build(scene);
    const follows = !isNew && scene.you === this.#viewer;
    [this.#geometry, this.#viewer] = [geometry, scene.you];
    this.home = scene.seats.find((it) => it.seat === scene.you)?.board ?? 0;
    if (!follows) this.#bringForward(this.home);
    this.boards.forEach((board, index) => {
      const here = news?.filter((event) => (event.board ?? index + 1) === index + 1);
      const position = scene.boards[index];
      board.show(position, (follows && here) || null);
      refill(this.#captions[index], [position.marks, position.sealed, this.home], () =>
        [legend(position), this.#notes(index)]);
    });
  }

  /** @param {number} chosen the board that a narrow screen has room for */
  #bringForward(chosen) {
    this.boards.forEach((board, index) =>
      board.element.parentElement?.classList.toggle("other", index !== chosen));
  }

  /** @param {number} index */
  #notes(index) {
    const { pans, seams } = this.boards[index].layout;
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
  #build({ geometry, boards }) {
    const label = (/** @type {number} */ index) =>
      boards.length > 1 ? `Board ${index + 1}` : "Board";
    this.boards = boards.map((_, index) => new Board(geometry, label(index)));
    this.#captions = boards.map(() => h("figcaption"));
    const { width, height } = this.boards[0].layout.box;
    this.element.style.setProperty("--boards", String((boards.length * width) / height));
    fill(this.element, this.boards.map((board, index) =>
      h("figure", {}, board.element, this.#captions[index])));
  }
}
