// Many tables side by side, each live as a spectator sees it.

import { h, refill } from "../lib/dom.js";
import { stateOf } from "../lib/words.js";
import { Live } from "../table/live.js";
import { showClocks, showPlayers } from "../table/players.js";
import { Stage } from "../table/stage.js";

const TICK = 500;

class Tile {
  #stage = new Stage();
  #head = h("header");
  #players = h("ul", { class: "players" });
  #foot = h("div", { class: "row" });
  element = h("article", { class: "tile" },
    this.#head, h("div", { inert: true }, this.#stage.element), this.#players, this.#foot);
  live;

  /** @param {string} game */
  constructor(game) {
    this.live = new Live(game, null, ({ frame }, news) => {
      if (!frame) return;
      this.#stage.show(frame, news);
      showPlayers(this.#players, frame, frame);
    });
  }

  /**
   * @param {Listed} table
   * @param {(table: Listed) => Child} actions
   */
  show(table, actions) {
    this.element.setAttribute("aria-label", `Table ${table.number}`);
    this.element.classList.toggle("marking", table.marking);
    refill(this.#head, table, () => [
      h("h3", {}, `Table ${table.number}`),
      h("span", { class: "muted" }, stateOf(table)),
      h("span", { class: "muted rules" }, table.title),
    ]);
    refill(this.#foot, [table.seats, table.paused, table.moves > 0], () => actions(table));
  }

  tick() {
    const { frame, now } = this.live;
    if (frame) showClocks(this.#players, frame.clocks, now);
  }
}

export class Wall {
  element = h("div", { class: "wall" });
  /** @type {Map<string, Tile>} */
  #tiles = new Map();

  constructor() {
    setInterval(() => this.#tiles.forEach((tile) => tile.tick()), TICK);
  }

  /**
   * @param {Listed[]} tables
   * @param {(table: Listed) => Child} actions what goes under a table
   */
  show(tables, actions = () => null) {
    for (const [id, tile] of this.#tiles) {
      if (tables.some((table) => table.id === id)) continue;
      tile.live.close();
      this.#tiles.delete(id);
    }
    for (const table of tables) {
      const tile = this.#tiles.get(table.id) ?? new Tile(table.id);
      this.#tiles.set(table.id, tile);
      tile.show(table, actions);
    }
    const ids = tables.map((table) => table.id);
    refill(this.element, ids, () => ids.map((id) => this.#tiles.get(id)?.element));
  }
}
