// The board that is always live: it plays the draft as it stands, at every change.

import { messageOf } from "../../lib/dialogs.js";
import { button, fill, h, refill, REPEATS } from "../../lib/dom.js";
import { labelled, phrase } from "../../lib/words.js";
import { optionField, ruleOptions } from "../../pages/fields.js";
import { families } from "../../pages/rules.js";
import { Hand } from "../../table/hand.js";
import { showLog, showPanels, showRules } from "../../table/notices.js";
import { Stage } from "../../table/stage.js";
import { field, menu } from "../controls.js";
import { account, status } from "./account.js";
import { Trial } from "./trial.js";

/** What a press on the board does: it plays, or it is one of the referee's verbs. */
const MODES = [
  ["", "Play"], ["put black", "Set black"], ["put white", "Set white"], ["clear", "Clear"],
];
/** The options of every game that are worth a field here. */
const COMMON = ["size", "komi"];

export class LiveBoard {
  #stage = new Stage();
  #hand = new Hand(this.#stage);
  #status = h("p", { class: "status", "aria-live": "polite" });
  #rules = h("ul", { class: "rules", "aria-label": "Rules in force" });
  #panels = h("dl", { class: "panels" });
  #account = h("div", { class: "account" });
  #log = h("ol", { class: "log", "aria-label": "Announcements", tabindex: 0 });
  #seats = h("div", { class: "fields" });
  #options = h("div", { class: "fields" });
  #game = h("div", { class: "stack" });
  #failure = h("div", { class: "stack" });
  #mode = "";
  #show;

  /**
   * @param {string} id the draft's
   * @param {() => Work} work
   * @param {object} page
   * @param {Rule[]} page.rules
   * @param {import("./account.js").Shower} page.show
   * @param {() => unknown} page.keep keeps the position as a test
   */
  constructor(id, work, { rules, show, keep }) {
    const trial = (this.trial = new Trial(id, work, () => this.#draw()));
    const small = { class: "small", ...REPEATS };
    const others = h("select", {}, ruleOptions("Nothing else", families(rules)));
    others.value = trial.choices.with;
    others.addEventListener("change", () => this.#choose("with", others.value));
    const setMode = (/** @type {string} */ mode) => {
      this.#mode = mode;
      this.#draw();
    };
    this.#show = show;
    fill(this.#game,
      h("div", { class: "row entry" }, this.#status,
        menu(MODES, "", setMode, { "aria-label": "What a press on the board does" })),
      this.#stage.element,
      this.#hand.element,
      h("div", { class: "row steering" },
        button("Take back", () => trial.takeBack(), small),
        button("Start again", () => trial.startAgain(), small),
        button("Bot's move", () => trial.letBotPlay(trial.frame?.toAct[0]), { class: "small" }),
        work().format === "programme" &&
          button("A minute passes", () => trial.take({ minutes: 1 }), small),
        button("Keep as a test", keep, { class: "small" }),
      ),
      this.#rules, this.#account, this.#panels,
    );
    this.element = h("section", { class: "live stack", "aria-label": "Live board" },
      this.#failure,
      this.#game,
      h("details", {},
        h("summary", {}, "Opponent, board size and options"),
        h("div", { class: "stack" },
          this.#seats, field("Together with", others), this.#options,
          work().format === "rule" &&
            button("Try it on phones", () => trial.openTable(), { class: "small" }),
        ),
      ),
      this.#log,
    );
  }

  /**
   * @param {keyof Trial["choices"]} key
   * @param {string} value
   */
  async #choose(key, value) {
    this.trial.choices[key] = value;
    await this.trial.replay();
    await this.trial.letBotAnswer();
  }

  #draw() {
    const { report, steps } = this.trial;
    this.#game.inert = !report;
    this.#game.hidden = !report && !this.#stage.boards.length;
    fill(this.#failure, !report && this.#whyNoGame());
    if (!report) return;
    const { frame } = report;
    this.#stage.show(frame, null);
    this.#hand.follow(this.trial, this.#mode ? null : frame);
    if (this.#mode) this.#stage.boards[0].listener = this.#setter(frame);
    this.#status.textContent = status(frame, steps);
    showRules(this.#rules, frame.rules.filter((rule) => rule.decreed), []);
    showPanels(this.#panels, frame);
    showLog(this.#log, frame.log.events, () => {});
    fill(this.#account, account(report, steps, this.#show));
    this.#drawSettings(report);
  }

  /** The draft's own problems are shown beside it. These are the ones that the settings cause. */
  #whyNoGame() {
    const { trial } = this;
    const reset = () => {
      trial.settings = {};
      return trial.replay();
    };
    const isSet = Object.keys(trial.settings).length > 0;
    const why = (isSet || trial.choices.with) && messageOf(trial.failure).split("\n")[0];
    return [
      h("p", { class: "muted" }, "The board waits until this can be played. ", why && phrase(why)),
      isSet && h("div", { class: "row" }, button("Reset the options", reset, { class: "small" })),
    ];
  }

  /**
   * @param {Frame} frame
   * @returns {import("../../board/board.js").Listener}
   */
  #setter({ geometry: { names } }) {
    const line = (/** @type {number} */ point) => `referee ${this.#mode} ${names[point]}`;
    return { hover() {}, pick: (point) => this.trial.take(line(point)) };
  }

  /** @param {TrialReport} report */
  #drawSettings({ frame: { seats }, fields }) {
    const { choices } = this.trial;
    const named = (/** @type {Seat[]} */ some) => some.map(({ seat }) => [seat, labelled(seat)]);
    refill(this.#seats, named(seats), () => [
      field("The bot plays", menu([["", "Nobody"], ...named(seats.filter((it) => !it.official))],
        choices.bot, (seat) => this.#choose("bot", seat))),
      field("You are", menu([["", "Whoever is to act"], ...named(seats)],
        choices.seat, (seat) => this.#choose("seat", seat))),
    ]);
    const shown = fields.filter((it) => (it.common ? COMMON.includes(it.name) : !it.format));
    const control = (/** @type {Field} */ option) => optionField(option, (value) => {
      if (value) this.trial.settings[option.name] = value;
      else delete this.trial.settings[option.name];
      void this.trial.replay();
    });
    // A field that is being typed in stays as it is.
    if (this.#options.matches(":focus-within")) return;
    refill(this.#options, shown, () => shown.map(control));
  }
}
