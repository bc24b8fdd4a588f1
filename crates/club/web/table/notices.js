// The words beside the board: what is going on, the rules in force, the panels and the log.

import { drawShape } from "../board/shapes.js";
import { button, h, refill } from "../lib/dom.js";
import {
  capitalised, counted, labelled, listed, occupant, phrase, settingInWords, tags,
} from "../lib/words.js";
import { inWords } from "../room/calls.js";
import { countdown } from "../room/countdown.js";
import { minutesAndSeconds } from "./clock.js";

/** The core's events with which a piece of news begins. */
const DEEDS = ["moved", "passed", "refused", "sealed", "decreed", "marking", "marked", "agreed"];
/** The style sheet lays out any more calls than this as it does so many. */
const CALLS_APART = 3;

/**
 * @param {Frame} frame
 * @param {string} seat
 */
export function nameOf(frame, seat) {
  const chair = frame.chairs.find((it) => it.seat === seat);
  return (chair && occupant(chair)) || labelled(seat);
}

/**
 * @param {Frame} frame
 * @param {Scene} scene
 * @param {number} now
 */
export function statusOf(frame, scene, now) {
  if (scene.result) return capitalised(scene.result);
  if (scene !== frame) return scene.moves ? `Move ${scene.moves}` : "The start";
  const wait = (frame.clocks?.start ?? 0) - now;
  const start = wait > 0 ? `. The clocks start in ${minutesAndSeconds(wait)}` : "";
  const note = frame.paused ? ". The clocks are paused" : start;
  if (!frame.toAct.includes(frame.you)) {
    return `Waiting for ${listed(frame.toAct.map((seat) => nameOf(frame, seat)))}${note}`;
  }
  if (frame.phase === "marking") return "Mark the dead stones, then agree";
  return (frame.sealed ? "Your turn: choose in secret" : "Your turn") + note;
}

/**
 * @param {HTMLElement} list
 * @param {RuleInForce[]} rules
 * @param {Call[]} calls the room's, which may be free text or have a countdown
 */
export function showRules(list, rules, calls) {
  const item = (/** @type {RuleInForce} */ rule) => {
    const call = calls.find((it) => it.tag === rule.call);
    const settings = call?.settings.map(inWords) ?? rule.options?.map(settingInWords) ?? [];
    return h("li", { class: rule.suspended ? "suspended" : rule.decreed && "decreed" },
      countdown(call?.countdown),
      h("p", {},
        h("strong", {}, rule.title), " ",
        tags([movesLeft(rule.moves_left), ...settings, rule.suspended && "suspended"]),
        h("span", { class: "summary" }, phrase(rule.summary)),
      ),
    );
  };
  const text = (/** @type {Call} */ call) => h("li", { class: "decreed" },
    !call.done && countdown(call.countdown),
    h("p", {}, h("strong", {}, call.title), " ",
      tags([call.done ? "Done" : movesLeft(call.moves), ...call.settings.map(inWords)])),
  );
  const others = calls.filter((call) => !call.rule || call.done);
  refill(list, [rules, calls], () => [...rules.map(item), ...others.map(text)].reverse());
  list.dataset.calls = String(Math.min(CALLS_APART, list.querySelectorAll(".decreed").length));
}

/** @param {number | null} moves */
function movesLeft(moves) {
  return moves !== null && `${counted(moves, "move")} left`;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  if (value === null || typeof value !== "object") return String(value ?? "");
  if (Array.isArray(value)) return value.map(written).join(", ");
  return Object.entries(value).map(([key, each]) => `${key}: ${written(each)}`).join(", ");
}

/**
 * @param {HTMLElement} list
 * @param {Scene} scene
 */
export function showPanels(list, { panels, seats, you }) {
  const colour = seats.find((it) => it.seat === you)?.colour ?? "unknown";
  const item = (/** @type {Panel} */ { label, value, shapes }) =>
    h("div", {},
      h("dt", {}, capitalised(label)),
      h("dd", {},
        written(value) || (!shapes.length && "–"),
        shapes.map((shape) => drawShape(shape, colour)),
      ),
    );
  refill(list, [panels, colour], () => panels.map(item));
}

/** @param {Told[]} events */
export function sentences(events) {
  return events.map((event) => capitalised(event.text).replace(/\.$/, "")).join(". ");
}

/**
 * A seat's last action, and all that has happened since. For anybody else it is the last thing that
 * somebody did, with what came of it.
 * @param {Told[]} events by number, perhaps with some missing
 * @param {Scene} scene
 */
export function headline(events, { you, seats }) {
  const known = events.filter((event) => event.kind !== "over");
  const deeds = known.map((event) => DEEDS.includes(event.kind));
  let start = Math.max(0, deeds.lastIndexOf(true));
  if (seats.some(({ seat, official }) => seat === you && !official)) {
    const own = known.map((event) => event.seat === you && event.kind !== "refused");
    start = Math.max(0, own.lastIndexOf(true));
    // One action may be told in several events: a card, and the move that it costs.
    while (!deeds[start] && own[start - 1]) start--;
  }
  return sentences(known.slice(start).map((it) => ({ ...it, text: it.brief ?? it.text })));
}

/**
 * Why a bot does not move.
 * @param {Frame} frame
 */
export function botFailures(frame) {
  const failed = frame.chairs.filter((chair) => chair.failure && !frame.result);
  return failed.map(({ seat, failure }) =>
    h("p", {}, phrase(`${nameOf(frame, seat)} cannot move: ${failure}`)));
}

/**
 * @param {HTMLElement} list
 * @param {Told[]} events by number, perhaps with some missing
 * @param {() => unknown} fetchEarlier
 */
export function showLog(list, events, fetchEarlier) {
  const gap = [...events].reverse().findIndex((event) => !event);
  const shown = events.slice(gap < 0 ? 0 : events.length - gap).reverse();
  refill(list, [shown, gap], () => [
    shown.map((event) => h("li", { "data-kind": event.kind }, phrase(sentences([event])))),
    gap >= 0 && h("li", {}, button("Show earlier", fetchEarlier, { class: "quiet" })),
  ]);
}
