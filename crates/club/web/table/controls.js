// A seat's controls, made from the verbs on offer and the types of their arguments.

import { drawShape } from "../board/shapes.js";
import { button, form, h, REPEATS, VERBATIM } from "../lib/dom.js";
import { capitalised, labelled } from "../lib/words.js";

/** @typedef {import("./composer.js").Composer} Composer */

/** So many numbers or fewer get a button each. */
const FEW = 8;
/** What to do next, in an action that is not whole yet. @type {Record<string, string>} */
const TAPS = {
  "point": "Choose a point",
  "any point": "Choose a point",
  "stone": "Choose a stone",
  "set": "Choose more points",
};

/**
 * @param {Composer} composer
 * @param {Offer} offer
 */
function numberField(composer, { verb, about }) {
  const values = composer.next.words.map(Number).sort((a, b) => a - b);
  const closest = (/** @type {number} */ to) =>
    values.reduce((a, b) => (Math.abs(b - to) < Math.abs(a - to) ? b : a));
  const input = h("input", {
    type: "number", step: "any", required: true, value: closest(0),
    min: values[0], max: values.at(-1), "aria-label": about,
  });
  const nudge = (/** @type {number} */ by) => () => {
    const value = closest(Number(input.value));
    input.value = String(values[values.indexOf(value) + by] ?? value);
  };
  return form(() => composer.give(input.value), { class: "row entry" },
    button("−", nudge(-1), { ...REPEATS, "aria-label": "Less" }),
    input,
    button("+", nudge(1), { ...REPEATS, "aria-label": "More" }),
    h("button", { class: "primary" }, labelled(verb)),
  );
}

/**
 * @param {Composer} composer
 * @param {Offer} offer
 */
function textField(composer, { verb, about }) {
  const input = h("input", { ...VERBATIM, required: true, "aria-label": about });
  return form(() => composer.give(input.value), { class: "row entry" },
    input, h("button", { class: "primary" }, labelled(verb)));
}

/** @param {Composer} composer */
function pieceTray(composer) {
  const { pieces, piece, way, colour } = composer;
  const turn = () => composer.hold(piece, way + 1);
  const choice = (/** @type {Picture[]} */ ways, /** @type {number} */ index) => {
    const isHeld = index === piece;
    const attributes = { ...REPEATS, class: "piece", "aria-pressed": String(isHeld) };
    const hold = isHeld ? turn : () => composer.hold(index, 0);
    return button(drawShape(ways[isHeld ? way : 0], colour), hold, attributes);
  };
  return h("div", { class: "row tray" },
    pieces.map(choice),
    pieces[piece]?.length > 1 && button("Turn", turn, { ...REPEATS, "aria-keyshortcuts": "T" }),
  );
}

/**
 * @param {Composer} composer
 * @param {Offer} offer
 */
function argumentField(composer, offer) {
  const { kind, next } = composer;
  if (kind === "text") return textField(composer, offer);
  if (kind === "shape") return pieceTray(composer);
  if (kind === "number" && next.words.length > FEW) return numberField(composer, offer);
  const choice = (/** @type {string} */ word) =>
    button(capitalised(word), () => composer.give(word), { class: "primary" });
  const isListed = kind === "word" || kind === "number";
  return isListed && h("div", { class: "row" }, next.words.map(choice));
}

/**
 * A choice among some verbs that take arguments, if there is any.
 * @param {Composer} composer
 * @param {Offer[]} offers
 */
function modeSwitch(composer, offers) {
  const mode = (/** @type {Offer} */ offer) =>
    button(labelled(offer.verb), () => composer.switchTo(offer), {
      title: offer.about, "aria-pressed": String(offer === composer.offer),
    });
  return offers.length > 1 && h("div", { class: "segments", role: "group" }, offers.map(mode));
}

/**
 * The controls of an action that has been begun.
 * @param {Composer} composer
 * @param {Offer} offer
 */
function confirmation(composer, offer) {
  const { ready, frame, given, isLongShot } = composer;
  const words = capitalised(ready ?? "");
  const send = isLongShot && !frame.hidden && !composer.live.seat
    ? button(`Try ${ready?.slice(offer.verb.length + 1)} anyway`, () => composer.send(ready ?? ""))
    : button(composer.kind === "shape" || given.length > FEW ? capitalised(offer.verb) : words,
      () => composer.send(ready ?? ""), { class: "primary", "aria-label": words });
  const tap = TAPS[composer.kind ?? ""];
  const alike = frame.offers.filter((it) => String(it.args) === String(offer.args));
  return [
    !given.length && modeSwitch(composer, alike),
    h("div", { class: "row confirmation" },
      argumentField(composer, offer),
      !ready && tap && h("p", { class: "hint" }, tap),
      ready && send,
      button("Cancel", () => composer.choose(offer)),
    ),
  ];
}

/** @param {Composer} composer */
export function drawControls(composer) {
  const { offer, ready, frame, given } = composer;
  if (offer && (ready || given.length)) return confirmation(composer, offer);
  const plain = frame.offers.filter((it) => !it.args.length && it.verb !== "resign");
  const deed = (/** @type {Offer} */ { verb, about }) =>
    button(labelled(verb), () => composer.send(verb), {
      title: about,
      class: (!offer || verb === "agree") && "primary",
    });
  const verbs = h("div", { class: "row" },
    modeSwitch(composer, frame.offers.filter((it) => it.args.length)),
    plain.map(deed),
  );
  const field = offer && argumentField(composer, offer);
  const about = offer?.about ?? plain.map((it) => `${labelled(it.verb)}: ${it.about}.`).join(" ");
  // The line above the controls says how to mark.
  const needsHint = about && offer?.verb !== "play" && frame.phase !== "marking";
  const hint = (/** @type {string} */ text) => needsHint && h("p", { class: "hint" }, text);
  // What is done on the board is told next to the board, and not under a button of another verb.
  return offer && !field
    ? [hint(`On the board: ${about.charAt(0).toLowerCase()}${about.slice(1)}`), verbs]
    : [verbs, field, hint(about)];
}
