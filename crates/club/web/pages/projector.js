// The page for the wall: the rule in force, the live boards, the standings and the way in. It needs
// no token, and shows only what a spectator may see.

import { byes, pairing } from "../event/pairings.js";
import { standingsTable } from "../event/standings.js";
import { button, fill, h, refill } from "../lib/dom.js";
import { qrCode } from "../lib/sharing.js";
import { phrase, tags } from "../lib/words.js";
import { callLine, callTags, watchRoom } from "../room/calls.js";
import { Chime } from "../room/chime.js";
import { countdown } from "../room/countdown.js";
import { Film } from "../room/film.js";
import { Wall } from "../room/wall.js";

const REFRESH = 500;
/** What does not fit is shown a page at a time, each for this long. */
const PAGE_LASTS = 12_000;
/** The buttons fade when the pointer has rested this long. */
const BUTTONS_LAST = 10_000;
const MOST_STANDINGS = 17;
const MOST_EARLIER_CALLS = 6;
/** With the screen to themselves, beside a call or the boards, and beside both. */
const MOST_PAIRINGS = [20, 8, 4];
/** The height of the words around a board, and the least width of a board, in ems. */
const CAPTION = 4.9;
const SMALLEST = 11;
/** The sizes at which the headline's words are tried, until they fit. */
const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

/**
 * @template T
 * @param {T[]} items
 * @param {number} most on a page
 */
function currentPage(items, most) {
  const pages = Math.ceil(items.length / most);
  const page = Math.floor(Date.now() / PAGE_LASTS) % pages;
  const size = Math.ceil(items.length / pages);
  return items.slice(page * size, (page + 1) * size);
}

/**
 * Whether a game is played on screens. A wooden board's has nothing to show.
 * @param {Listed} table
 */
function isOnScreen({ moves, seats }) {
  return moves > 0 || seats.some((chair) => chair.arrived && !chair.official);
}

class ProjectorPage {
  #chime = new Chime();
  #film = new Film();
  #wall = new Wall();
  #words = h("div", { class: "words", "aria-live": "polite" });
  #headline = h("section", { class: "headline", "aria-label": "In force" },
    this.#words, this.#film.element);
  #pairings = h("section", { class: "seating" });
  #standings = h("section", { class: "ranking" });
  #join = h("section", { class: "join" });
  #main = h("main", {}, this.#headline, this.#wall.element, this.#pairings);
  #side = h("aside", {}, this.#join);
  /** The numbers of the calls that were last shown. @type {number[] | null} */
  #heard = null;

  constructor() {
    const sound = button("Turn the chime on", () => {
      this.#chime.toggle();
      sound.textContent = `Turn the chime ${this.#chime.isOn ? "off" : "on"}`;
      sound.classList.toggle("primary", !this.#chime.isOn);
    }, { class: "primary" });
    const fullScreen = document.fullscreenEnabled &&
      button("Full screen", () => document.documentElement.requestFullscreen());
    document.title = "Projector · Henka";
    document.body.className = "projector";
    const footer = h("footer", { class: "row" }, sound, fullScreen);
    fill(document.body, this.#main, this.#side, footer);
    let timer = 0;
    const wake = () => {
      footer.classList.remove("asleep");
      clearTimeout(timer);
      timer = window.setTimeout(() => footer.classList.add("asleep"), BUTTONS_LAST);
    };
    addEventListener("pointermove", wake);
    wake();
  }

  /** @param {Room} room */
  show(room) {
    const { url, tables, event } = room;
    this.#ring(room.calls.map((call) => call.number));
    this.#showCalls(room);
    refill(this.#join, url, () => [
      qrCode(url, "the club"),
      h("div", {}, h("h2", {}, "Scan to join"), h("p", { class: "address" }, new URL(url).host)),
    ]);
    const live = tables.filter(isOnScreen);
    this.#main.hidden = !tables.length && !event && this.#headline.hidden;
    this.#main.classList.toggle("unwatched", !live.length);
    this.#showPairings(tables.filter((table) => !isOnScreen(table)), event, live.length > 0);
    this.#showStandings(event, !tables.length && this.#headline.hidden);
    this.#fitWords();
    this.#showBoards(live);
  }

  /** The headline has a greatest height, which leaves the boards room to be read. */
  #fitWords() {
    const words = this.#words;
    SCALES.some((scale) => {
      words.style.setProperty("--scale", String(scale));
      const { paddingTop } = getComputedStyle(this.#headline);
      return words.offsetHeight + 2 * parseFloat(paddingTop) <= this.#headline.clientHeight + 1;
    });
  }

  /** @param {number[]} calls */
  #ring(calls) {
    const heard = this.#heard ?? calls;
    if (calls.some((call) => !heard.includes(call))) this.#chime.ring(true);
    else if (calls.length < heard.length) this.#chime.ring(false);
    this.#heard = calls;
  }

  /** @param {Room} room */
  #showCalls({ calls, programme }) {
    // What is for the whole room comes before what is for one table.
    const [first, ...others] = [...calls].sort((a, b) =>
      Number(Boolean(a.table)) - Number(Boolean(b.table)) || b.number - a.number);
    const next = first?.countdown ? null : programme?.next;
    const wait = next?.since === null ? "The programme is paused" : "The next change comes in";
    this.#headline.hidden = !first && !next;
    this.#headline.classList.toggle("idle", !first);
    void this.#film.show(first);
    const isRehearsal = !first?.rehearsal && programme?.speed !== 1;
    const shown = currentPage(others, MOST_EARLIER_CALLS);
    const rest = others.length - shown.length;
    refill(this.#words, [first, shown, rest, next], () => [
      first && [
        h("h1", { class: first.title.length > 24 && "long" }, first.title),
        first.summary && h("p", { class: "lead" }, phrase(first.summary)),
        h("p", {}, callTags(first)),
        countdown(first.countdown),
      ],
      next && h("p", { class: "next" }, tags([isRehearsal && "Rehearsal"]), wait, countdown(next)),
      shown.length > 0 && h("div", { class: shown.length > 2 ? "earlier many" : "earlier" },
        shown.map((call) => callLine({ ...call, summary: "" }))),
      rest > 0 && h("p", { class: "next" }, `And ${rest} more, shown in turn`),
    ]);
  }

  /**
   * @param {Listed[]} tables
   * @param {ClubEvent | null} event
   * @param {boolean} hasBoards
   */
  #showPairings(tables, event, hasBoards) {
    const round = event?.rounds.at(-1);
    const isUnderWay = round?.tables.some((table) => !table.result);
    const rivals = Number(!this.#headline.hidden) + Number(hasBoards);
    const shown = currentPage(tables, MOST_PAIRINGS[rivals]);
    this.#pairings.classList.toggle("alone", !rivals);
    refill(this.#pairings, [shown, isUnderWay && round?.byes], () => [
      shown.length > 0 && h("ul", {}, shown.map((table) => pairing(table))),
      event && round && isUnderWay && byes(event, round),
    ]);
  }

  /**
   * @param {ClubEvent | null} event
   * @param {boolean} hasTheStage
   */
  #showStandings(event, hasTheStage) {
    const rows = currentPage(event?.standings ?? [], MOST_STANDINGS);
    const parent = hasTheStage ? this.#main : this.#side;
    if (this.#standings.parentNode !== parent) parent.prepend(this.#standings);
    const rounds = event?.rounds.length;
    refill(this.#standings, [event?.name, event?.entrants, rounds, rows, hasTheStage], () =>
      event && [
        h("h2", {}, event.name, Boolean(rounds) && h("small", {}, ` Round ${rounds}`)),
        standingsTable(event, { rows, isBrief: !hasTheStage }),
      ]);
  }

  /**
   * Shows as many boards as can be read, as large as they will go.
   * @param {Listed[]} tables
   */
  #showBoards(tables) {
    const { element } = this.#wall;
    element.hidden = !tables.length;
    const em = parseFloat(getComputedStyle(element).fontSize);
    const [width, height] = [element.clientWidth / em, element.clientHeight / em];
    const [across, down] = [width / (SMALLEST + 1), height / (SMALLEST + CAPTION)]
      .map((count) => Math.max(1, Math.floor(count)));
    const shown = currentPage(tables, across * down);
    const sizes = shown.map((_, index) => {
      const rows = Math.ceil(shown.length / (index + 1));
      return Math.min(width / (index + 1) - 1, height / rows - CAPTION);
    });
    element.style.setProperty("--tallest", `${Math.max(1, ...sizes) * em}px`);
    this.#wall.show(shown);
  }
}

export async function projectorPage() {
  const page = new ProjectorPage();
  return watchRoom((room) => page.show(room), { tables: true, every: REFRESH });
}
