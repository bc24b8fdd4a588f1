// What a table offers besides the rules' verbs: undo, the proposed marks, records and the rules.

import { api, download, insist } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, h, linkButton, VERBATIM } from "../lib/dom.js";
import { askName } from "../lib/people.js";
import { labelled, listed, phrase, prose, tags } from "../lib/words.js";
import { nameOf } from "./notices.js";

/** @typedef {import("./live.js").Live} Live */

/**
 * The count of undos makes a word that is sent twice count once.
 * @param {Live} live
 * @param {string} answer
 */
function answerUndo(live, answer) {
  const body = { answer, undos: live.frame?.undo.count };
  return insist(() => live.ask("undo", body));
}

/**
 * @param {Live} live
 * @param {Frame} frame
 */
export function undoRequest(live, frame) {
  const { request } = frame.undo;
  if (!request) return null;
  const name = (/** @type {string} */ seat) => nameOf(frame, seat);
  const answer = (/** @type {string} */ word) => () => answerUndo(live, word);
  const isOwn = request.by === frame.you;
  if (request.declinedBy) return isOwn && h("p", {}, `${name(request.declinedBy)} would play on.`);
  if (request.waiting.includes(frame.you)) {
    return [
      h("p", {}, `${name(request.by)} asks to take back their last move.`),
      button("Allow", answer("accept"), { class: "primary" }),
      button("Decline", answer("decline")),
    ];
  }
  return [
    h("p", {}, `Waiting for ${listed(request.waiting.map(name))} to allow an undo.`),
    isOwn && button("Withdraw", answer("decline")),
  ];
}

/** @param {Frame} frame */
async function showManual(frame) {
  /** @type {{rules: Rule[]}} */
  const { rules } = await api("rules");
  const page = (/** @type {RuleInForce} */ { name, title, summary }) => {
    const rule = rules.find((it) => it.name === name && it.summary === summary);
    return [h("h3", {}, title), h("p", {}, phrase(summary)), rule && prose(rule.details)];
  };
  const options = Object.entries(frame.options);
  const settings = h("p", {}, tags(options.map(([key, value]) => `${labelled(key)}: ${value}`)));
  await sheet("The rules", [settings, [...frame.rules].reverse().map(page)]);
}

/**
 * @param {Live} live
 * @param {Frame} frame
 * @param {() => void} replay
 */
export function tools(live, frame, replay) {
  const quiet = { class: "quiet" };
  const resign = async () => {
    const warning = h("p", {}, "This cannot be taken back.");
    if (await sheet("Resign the game?", warning, "Resign")) await live.act("resign", null);
  };
  const rename = async () => {
    const name = await askName("Who is playing?", "Save");
    if (name !== null) await insist(() => live.ask("name", { name }));
  };
  const type = async () => {
    const input = h("input", { ...VERBATIM, required: true, placeholder: "play D4" });
    const field = h("label", { class: "field" }, "Action", input);
    if (await sheet("Type an action", field, "Send")) await live.act(input.value, frame.stamp);
  };
  const save = (/** @type {string} */ ending) => () =>
    download(`games/${live.game}/record?format=${ending}`, `${live.game}.${ending}`, live.token);
  const isSeated = frame.stamp !== null && !frame.result;
  return [
    frame.result && h("div", { class: "row onward" },
      button("Replay", replay, { class: "wide" }),
      linkButton("To the tables", "/", "primary wide"),
    ),
    (frame.result || frame.you === "referee") && [
      !frame.result && button("Replay", replay, quiet),
      button("Save record", save("henka"), quiet),
      button("Save SGF", save("sgf"), quiet),
    ],
    frame.desk && !frame.result &&
      linkButton("Enter real boards", `/games/${live.game}/desk#${live.token}`, "quiet"),
    button("Rules", () => showManual(frame), quiet),
    frame.undo.mayAsk && button("Undo", () => answerUndo(live, "ask"), quiet),
    isSeated && [button("Type", type, quiet), !frame.round && button("Name", rename, quiet)],
    frame.offers.some((it) => it.verb === "resign") && button("Resign", resign, quiet),
  ];
}
