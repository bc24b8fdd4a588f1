// Cards and the die for people at wooden boards. Each phone has a copy of the room's deck.

import { drawShapeOnWood } from "../board/shapes.js";
import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/keyring.js";
import { capitalised, counted, phrase, tags } from "../lib/words.js";
import { Banner, watchRoom } from "../room/calls.js";
import { Film } from "../room/film.js";
import { fetchClub, showPage } from "./chrome.js";

const COLOURS = ["black", "white"];

/**
 * What this phone remembers, so that a reload deals nothing new.
 * @typedef {object} Held
 * @property {string} colour
 * @property {string} deck the titles of the deck that `drawn` is about
 * @property {number[]} drawn
 * @property {{joker: Joker, note: string} | null} last
 */

/** @param {Joker[]} jokers */
function byLot(jokers) {
  return jokers[Math.floor(Math.random() * jokers.length)];
}

class Jokers {
  /** @type {Held} */
  #held = { colour: COLOURS[0], deck: "", drawn: [], last: null };
  #face = h("div", { "aria-live": "polite" });
  #colours = h("div", { class: "segments", role: "group", "aria-label": "Your colour" });
  element = h("div", { class: "stack" },
    this.#face,
    h("div", { class: "row" },
      button("Draw a card", () => this.#draw(), { class: "primary wide" }),
      button("Roll the die", () => this.#roll(), { class: "primary wide" }),
    ),
    this.#colours,
  );

  constructor() {
    this.#keep(JSON.parse(recall("jokers") ?? "{}"));
  }

  async #draw() {
    /** @type {{deck: Joker[]}} */
    const { deck: cards } = await api("room/jokers");
    const deck = JSON.stringify(cards.map((card) => card.title));
    const isFresh = deck !== this.#held.deck || this.#held.drawn.length >= cards.length;
    const drawn = isFresh ? [] : this.#held.drawn;
    const joker = byLot(cards.filter((card) => !drawn.includes(card.place)));
    const note = `${counted(cards.length - drawn.length - 1, "card")} left in your deck`;
    this.#keep({ deck, drawn: [...drawn, joker.place], last: { joker, note } });
  }

  async #roll() {
    const joker = byLot((await api("room/jokers")).die);
    this.#keep({ last: { joker, note: `You rolled ${joker.place + 1}` } });
  }

  /** @param {Partial<Held>} change */
  #keep(change) {
    const { colour, last } = Object.assign(this.#held, change);
    remember("jokers", JSON.stringify(this.#held));
    fill(this.#colours, COLOURS.map((it) =>
      button(`I play ${capitalised(it)}`, () => this.#keep({ colour: it }), {
        "aria-pressed": String(it === colour),
      })));
    fill(this.#face, last ? face(last.joker, last.note, colour) : h("div", { class: "joker" },
      h("h2", {}, "Feeling lucky?"),
      h("p", {}, "Draw or roll in place of a move. What comes up must be carried out."),
    ));
  }
}

/**
 * @param {Joker} joker
 * @param {string} note
 * @param {string} own the player's colour
 */
function face({ title, sentence, shape, opposing, line }, note, own) {
  const colour = COLOURS.find((it) => (it === own) !== opposing) ?? own;
  return h("article", { class: "joker dealt", "aria-label": "Your joker" },
    h("h2", {}, title),
    shape && drawShapeOnWood(shape.split("/"), colour),
    h("p", {}, phrase(sentence)),
    h("p", {}, tags([shape && "Turned or mirrored as you like", line > 0 && `On line ${line}`])),
    h("small", {}, note),
  );
}

export async function jokersPage() {
  const [club, banner, film] = [await fetchClub(), new Banner(), new Film()];
  const title = h("summary");
  // The calls are fetched first, and their pictures, which come later, go last. Otherwise either
  // would push the buttons from under a finger.
  await watchRoom((room) => {
    banner.show(room);
    const call = room.calls.filter((it) => it.rule && !it.rehearsal && !it.table).at(-1);
    title.textContent = `${call?.title}: see how it works`;
    void film.show(call);
  });
  showPage("Jokers", club, h("div", { class: "stack narrow" },
    banner.element, new Jokers().element, h("details", {}, title, film.element)));
}
