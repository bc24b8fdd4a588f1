// The referee's desk, for a game on real boards: enter each try, read out what comes of it, and see
// every board.

import { stoneIcon } from "../board/paint.js";
import { sheet } from "../lib/dialogs.js";
import { button, fill, h, refill } from "../lib/dom.js";
import { capitalised, labelled, listed, phrase } from "../lib/words.js";
import { setClubTime } from "../room/countdown.js";
import { Hand } from "../table/hand.js";
import { Live } from "../table/live.js";
import { nameOf, showRules } from "../table/notices.js";
import { showClocks, showPlayers } from "../table/players.js";
import { Stage } from "../table/stage.js";
import { emptyState, logo, showPage } from "./chrome.js";

const TICK = 200;

/** @param {Frame} frame */
function script(frame) {
  const line = (/** @type {Saying} */ { text, only, silent, taken }) => h("li", {},
    only && h("small", {},
      silent ? "Not aloud. Show it only to " : "Only to ",
      listed(only.map((seat) => nameOf(frame, seat))),
    ),
    h(silent ? "strong" : "q", {}, phrase(capitalised(text))),
    taken.length > 0 && h("small", { class: "taken" },
      `Point at ${listed(taken.map((point) => frame.geometry.names[point]))}`),
  );
  const sayings = frame.desk?.sayings ?? [];
  const silence = `${frame.desk?.takenBack ? "Taken back. " : ""}Nothing to read out`;
  return sayings.length ? sayings.map(line) : h("li", { class: "muted" }, silence);
}

/**
 * Rings the stones that are to come off the real boards.
 * @param {Stage} stage
 * @param {Desk} desk
 */
function pointOut(stage, { board, sayings }) {
  const taken = sayings.flatMap((saying) => saying.taken);
  stage.boards.forEach((it, index) => it.pointOut(index === board ? { taken } : {}));
}

class DeskPage {
  #stage = new Stage();
  #hand = new Hand(this.#stage);
  #heading = h("h1");
  #line = h("span", { class: "tag offline", role: "status", hidden: true }, "Reconnecting…");
  #parts = {
    script: h("ul", { class: "script", "aria-label": "Read out", "aria-live": "polite" }),
    tabs: h("div", { class: "tabs segments", role: "group", "aria-label": "Enter for" }),
    status: h("p", { class: "status", role: "status" }),
    controls: this.#hand.element,
    tools: h("div", { class: "row" }),
    boards: h("div", { class: "their-boards" }),
    rules: h("ul", { class: "in-force", "aria-label": "Rules in force" }),
    players: h("ul", { class: "players", "aria-label": "Players" }),
  };
  /** What each seat knows, and its board. @type {Map<string, {live: Live, stage: Stage}>} */
  #seats = new Map();
  /** The seat that the referee has turned to, while these others are to act. */
  #chosen = { seat: "", toAct: "" };
  #truth;

  /** @param {string} game */
  constructor(game) {
    this.#truth = new Live(game, location.hash.slice(1), (_, news) => this.#draw(news));
    fill(document.body,
      h("header", { class: "bar" }, logo(), this.#heading, this.#line),
      h("main", { class: "table desk" },
        this.#stage.element, h("div", { class: "side" }, Object.values(this.#parts))),
    );
    setInterval(() => {
      const { frame, now } = this.#truth;
      if (!frame) return;
      setClubTime(now);
      showClocks(this.#parts.players, frame.clocks, now);
    }, TICK);
  }

  /** @param {string} seat */
  #seat(seat) {
    const { game, token } = this.#truth;
    const known = this.#seats.get(seat) ??
      { live: new Live(game, token, () => this.#draw([]), seat), stage: new Stage() };
    this.#seats.set(seat, known);
    return known;
  }

  /** @param {Told[] | null} news */
  #draw(news) {
    const [{ frame, refusal, connected }, parts] = [this.#truth, this.#parts];
    if (refusal || (frame && !frame.desk)) {
      const how = "The organiser has it, on the game's Manage page.";
      return showPage("Desk", null, emptyState("The desk needs the referee's link", how));
    }
    this.#line.hidden = connected;
    if (!frame?.desk) return;
    setClubTime(this.#truth.now);
    const { desk, chairs, toAct, result } = frame;
    const players = frame.seats.filter((it) => !it.official);
    const isChosen = this.#chosen.toAct === String(toAct) && this.#chosen.seat;
    const seat = isChosen || (toAct[0] ?? players[0].seat);
    const { live } = this.#seat(seat);

    document.title = `Table ${frame.number} · Desk · Henka`;
    this.#heading.textContent = `Table ${frame.number} · ${frame.title}`;
    this.#stage.show({ ...frame, you: seat }, news);
    pointOut(this.#stage, desk);
    this.#hand.follow(live, live.frame);
    this.#showTheirBoards(frame, desk);
    showPlayers(parts.players, frame, frame);
    showRules(parts.rules, frame.rules.filter((rule) => rule.decreed), frame.calls);
    refill(parts.script, [desk.sayings, desk.takenBack, chairs], () => script(frame));
    refill(parts.tabs, [players, seat, toAct], () => players.map((it) => {
      const choose = () => {
        this.#chosen = { seat: it.seat, toAct: String(toAct) };
        this.#draw([]);
      };
      const attributes = { "aria-pressed": String(it.seat === seat) };
      return button([stoneIcon(it.colour), labelled(it.seat)], choose, attributes);
    }));
    const task = live.frame?.toAct.includes(seat) ? "Enter for" : "Not to act:";
    parts.status.textContent = capitalised(result ?? `${task} ${nameOf(frame, seat)}`);
    parts.status.classList.toggle("result", Boolean(result));
    refill(parts.tools, [desk.entries, desk.last, chairs, seat, result], () => [
      desk.last && button(`Undo ${nameOf(frame, desk.last.seat)}: ${desk.last.action}`, () =>
        this.#truth.ask("slip", { entries: desk.entries }), { class: "wide" }),
      !result && button("Resign", () => resign(live, nameOf(frame, seat)), { class: "quiet" }),
    ]);
  }

  /**
   * @param {Frame} frame
   * @param {Desk} desk
   */
  #showTheirBoards(frame, desk) {
    for (const [first] of desk.boards) {
      const { live, stage } = this.#seat(first);
      if (live.frame) stage.show(live.frame, null);
      pointOut(stage, desk);
    }
    refill(this.#parts.boards, [desk.boards, frame.chairs], () => desk.boards.map((seats) => {
      const names = listed(seats.map((seat) => nameOf(frame, seat)));
      return h("section", { "aria-label": `The board of ${names}` },
        this.#seat(seats[0]).stage.element, h("small", {}, names));
    }));
  }
}

/**
 * @param {Live} live
 * @param {string} name
 */
async function resign(live, name) {
  const note = h("p", {}, "To resign for another seat, choose it first.");
  if (await sheet(`Does ${name} resign?`, note, "Resign")) await live.act("resign", null);
}

/** @param {string} game */
export async function deskPage(game) {
  return new DeskPage(game);
}
