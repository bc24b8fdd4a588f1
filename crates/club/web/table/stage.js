// The boards of a game.

import { Board } from "../board/board.js";
import { fill, h } from "../lib/dom.js";

export class Stage {
  element = h("div", { class: "stage" });
  /** @type {Board[]} */
  boards = [];
  /** The viewer's own board. */
  home = 0;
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
    this.boards.forEach((board, index) => {
      const here = news?.filter((event) => (event.board ?? index + 1) === index + 1);
      board.show(scene.boards[index], (follows && here) || null);
      board.element.parentElement?.classList.toggle("other", index !== this.home);
    });
  }

  /** @param {Scene} scene */
  #build({ geometry, boards }) {
    const label = (/** @type {number} */ index) =>
      boards.length > 1 ? `Board ${index + 1}` : "Board";
    this.boards = boards.map((_, index) => new Board(geometry, label(index)));
    const { width, height } = this.boards[0].layout.box;
    this.element.style.setProperty("--boards", String((boards.length * width) / height));
    fill(this.element, this.boards.map((board, index) => {
      const notes = [boards.length > 1 && label(index), board.layout.pans && "Drag to pan"];
      const caption = notes.filter(Boolean).join(" · ");
      return h("figure", {}, board.element, caption && h("figcaption", {}, caption));
    }));
  }
}
