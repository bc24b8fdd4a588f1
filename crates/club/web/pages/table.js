// A game's page, for its seats, its referee and its spectators.

import { api, isRefusal } from "../lib/api.js";
import { dropToast, sheet } from "../lib/dialogs.js";
import { button, fill, h, linkButton, refill } from "../lib/dom.js";
import { labelled, phrase } from "../lib/words.js";
import { setClubTime } from "../room/countdown.js";
import { tools, undoRequest } from "../table/extras.js";
import { Hand } from "../table/hand.js";
import * as notices from "../table/notices.js";
import { Onward } from "../table/onward.js";
import { Party } from "../table/party.js";
import { showClocks, showPlayers } from "../table/players.js";
import { Replay } from "../table/replay.js";
import { Stage } from "../table/stage.js";
import { emptyState, logo, showPage } from "./chrome.js";

const TICK = 200;

class TablePage {
  #stage = new Stage();
  #hand = new Hand(this.#stage);
  #onward = new Onward();
  /** @type {Replay | null} */
  #replay = null;
  #heading = h("h1");
  #line = h("span", { class: "tag offline", role: "status", hidden: true }, "Reconnecting…");
  #curtain = h("div", { class: "curtain" });
  #voice = h("div", { class: "unseen", "aria-live": "polite" });
  #parts = {
    tabs: h("div", { class: "tabs" }),
    players: h("ul", { class: "players", "aria-label": "Players" }),
    rules: h("ul", { class: "in-force", "aria-label": "Rules in force" }),
    status: h("p", { class: "status", role: "status" }),
    latest: h("p", { class: "latest", "aria-hidden": "true" }),
    request: h("div", { class: "request row", role: "alert" }),
    onward: this.#onward.element,
    controls: this.#hand.element,
    replay: h("div", { class: "controls" }),
    failures: h("div", { class: "problem", role: "alert" }),
    trouble: h("pre", { class: "problem" }),
    panels: h("dl", { class: "panels" }),
    log: h("ol", { class: "log", "aria-label": "Announcements", tabindex: 0 }),
    tools: h("div", { class: "tools row" }),
  };
  #party;

  /** @param {string} game */
  constructor(game) {
    this.#party = new Party(game, (news) => this.#draw(news));
    const side = h("div", { class: "side" }, Object.values(this.#parts));
    fill(document.body,
      h("header", { class: "bar" }, logo(), this.#heading, this.#line),
      h("main", { class: "table" }, this.#stage.element, side),
      this.#curtain,
      this.#voice,
    );
    this.#parts.rules.addEventListener("click", () => this.#unfoldRules());
    setInterval(() => this.#tick(), TICK);
  }

  /** @param {Told[] | null} news */
  #draw(news) {
    const [party, parts, replay] = [this.#party, this.#parts, this.#replay];
    const { live } = party;
    const { frame } = live;
    if (live.refusal) return showRefusal(live.game, live.refusal);
    this.#line.hidden = live.connected;
    if (!frame || !party.isReady) return;
    setClubTime(live.now);
    const scene = replay?.scene ?? frame;
    const isOwnTurn = frame.toAct.includes(frame.you);
    const role = frame.stamp ? "" : ` · ${labelled(frame.you)}`;
    document.title = `${isOwnTurn ? "● " : ""}${frame.title} · Henka`;
    document.body.classList.toggle("covered", party.covered);
    if (party.covered) dropToast();
    const number = frame.number ? `Table ${frame.number} · ` : "";
    this.#heading.textContent = number + frame.title + role;
    parts.status.classList.toggle("yours", isOwnTurn && !replay);
    parts.status.classList.toggle("result", Boolean(scene.result));
    parts.trouble.textContent = frame.trouble;

    this.#stage.show(scene, news);
    this.#hand.follow(live, replay || party.covered ? null : frame);
    showPlayers(parts.players, frame, scene);
    this.#onward.follow(live.game, frame);
    this.#showRules(parts.rules, frame);
    parts.rules.classList.toggle("changing", scene.seats.some((seat) => seat.official));
    notices.showPanels(parts.panels, scene);
    const events = replay?.scene?.log.events ?? live.events;
    notices.showLog(parts.log, events, () => live.fetchEarlierEvents());
    const headline = notices.headline(events, scene);
    refill(parts.latest, headline, () => headline && h("span", {}, phrase(headline)));
    if (party.covered) fill(this.#voice);
    else if (news?.length) this.#voice.textContent = notices.sentences(news);

    const { you, chairs, undo, stamp, result, rules } = frame;
    const table = [you, chairs, party.viewers];
    refill(parts.failures, [chairs, result], () => notices.botFailures(frame));
    refill(parts.tabs, table, () => party.tabs(frame));
    refill(parts.request, [table, undo], () => undoRequest(live, frame));
    refill(parts.tools, [table, undo.mayAsk, stamp, result, rules, !replay], () => !replay && [
      tools(live, frame, () => this.#startReplay(frame)),
      party.invitations(frame),
    ]);
    refill(this.#curtain, [table, party.covered], () => party.covered && [
      h("h2", {}, `Pass the device to ${notices.nameOf(frame, you)}`),
      button("Show my board", () => party.uncover(), { class: "primary" }),
    ]);
    this.#tick();
  }

  /**
   * @param {HTMLElement} list
   * @param {Frame} frame
   */
  #showRules(list, frame) {
    const { rules } = this.#replay?.scene ?? frame;
    // The base rule comes first, and goes without saying where there are others.
    notices.showRules(list, rules.slice(rules.length > 1 ? 1 : 0), this.#replay ? [] : frame.calls);
  }

  /** On a phone the rules in force are cut short, so that the board stays where it is. */
  async #unfoldRules() {
    const [list, { frame }] = [h("ul", { class: "in-force" }), this.#party.live];
    if (frame) this.#showRules(list, frame);
    await sheet("In force", list);
  }

  #tick() {
    // Without a connection the server's clocks most likely run on, so these do too.
    const { frame, now } = this.#party.live;
    if (!frame || !this.#party.isReady) return;
    setClubTime(now);
    const status = notices.statusOf(frame, this.#replay?.scene ?? frame, now);
    refill(this.#parts.status, status, () => status);
    showClocks(this.#parts.players, frame.clocks, now);
  }

  /** @param {Frame} frame */
  #startReplay(frame) {
    const leave = () => {
      this.#replay = null;
      fill(this.#parts.replay);
      this.#draw(null);
    };
    this.#replay = new Replay(this.#party.live, frame, (news) => this.#draw(news), leave);
    fill(this.#parts.replay, this.#replay.element);
  }
}

/**
 * @param {string} game
 * @param {Error} refusal
 */
function showRefusal(game, refusal) {
  const why = isRefusal(refusal, "unauthorised")
    ? "It has been replaced by a new one, or it was cut short."
    : refusal.message;
  showPage("No seat", null, emptyState("This link no longer works", why,
    linkButton("Watch the game", `/games/${game}`, "primary")));
}

/** @param {string} game */
export async function tablePage(game) {
  // A WebSocket is not told why it is turned away, so this asks whether there is such a game.
  await api(`games/${game}/log`).catch((error) => {
    if (isRefusal(error, "not-found")) throw error;
  });
  return new TablePage(game);
}
