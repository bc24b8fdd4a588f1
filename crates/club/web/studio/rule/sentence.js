// A sentence of the rule form: as a tree of phrases, in words, and back from its words.

import { oneLine } from "../writing.js";
import { VOCABULARY } from "./vocabulary.js";

/** @typedef {import("./vocabulary.js").Phrase} Phrase */
/** @typedef {import("./vocabulary.js").Moment} Moment */
/** A phrase with its slots filled. @typedef {{phrase: Phrase, slots: Filling[]}} Clause */
/** @typedef {Clause | string} Filling */
/** @typedef {{when: Clause, conditions: Clause[], deeds: Clause[]}} Sentence */
/** @typedef {{kind: string, usual: string, after: string}} Slot */

/**
 * The kinds of slot that are typed or picked, and not chosen from a menu.
 * @type {Record<string, RegExp>}
 */
const LITERALS = {
  count: /^\d+/,
  number: /^\d+/,
  amount: /^-?\d+(\.\d+)?/,
  name: /^“([^”]*)”/,
  text: /^“([^”]*)”/,
  points: /^\(([^)]*)\)/,
};

/**
 * A phrase's first words, and each slot with the words that follow it.
 * @param {Phrase} phrase
 */
export function partsOf({ words }) {
  const [lead, ...rest] = words.split("{");
  const slots = rest.map((part) => {
    const [inside, after] = part.split("}");
    const [kind, usual = ""] = inside.split(":");
    return { kind, usual, after };
  });
  return { lead, slots };
}

/** @param {Sentence} sentence */
export function momentOf({ when }) {
  return when.phrase.moment ?? "always";
}

/**
 * @param {string} kind
 * @param {Moment} moment
 */
export function phrasesAt(kind, moment) {
  return VOCABULARY[kind].filter((phrase) => phrase.at?.includes(moment) ?? true);
}

/**
 * A phrase with the usual things in its slots.
 * @param {Phrase} phrase
 * @param {Moment} moment
 * @returns {Clause}
 */
export function usualClause(phrase, moment) {
  const filling = (/** @type {Slot} */ { kind, usual }) => {
    if (kind in LITERALS) return usual;
    const fitting = phrasesAt(kind, moment);
    return usualClause(fitting.find((it) => it.words === usual) ?? fitting[0], moment);
  };
  return { phrase, slots: partsOf(phrase).slots.map(filling) };
}

/**
 * @param {Filling} filling
 * @param {Moment} moment
 * @returns {boolean}
 */
export function makesSense(filling, moment) {
  if (typeof filling === "string") return true;
  const { phrase, slots } = filling;
  return (phrase.at?.includes(moment) ?? true) && slots.every((it) => makesSense(it, moment));
}

/**
 * What was typed, as its slot can hold it.
 * @param {string} kind
 * @param {string} typed
 */
export function tidied(kind, typed) {
  const number = Math.max(-9999, Math.min(9999, Number(typed) || 0));
  if (kind === "amount") return String(Math.round(number * 100) / 100);
  if (kind === "count") return String(Math.max(1, Math.round(number)));
  if (kind === "number") return String(Math.max(0, Math.round(number)));
  if (kind !== "name") return oneLine(typed).replaceAll("”", '"');
  return typed.toLowerCase().match(/\p{L}[\p{L}\d]*/gu)?.join("-") ?? "special";
}

/**
 * @param {Clause} clause
 * @returns {string}
 */
function clauseInWords({ phrase, slots }) {
  const parts = partsOf(phrase);
  return parts.lead + parts.slots.map(({ kind, after }, index) => {
    const filling = slots[index];
    if (typeof filling !== "string") return clauseInWords(filling) + after;
    if (kind === "points") return `(${filling})${after}`;
    return (["name", "text"].includes(kind) ? `“${filling}”` : filling) + after;
  }).join("");
}

/** @param {Sentence} sentence */
export function deedsInWords({ deeds }) {
  return deeds.map(clauseInWords).join("; ");
}

/** @param {Sentence} sentence */
export function inWords(sentence) {
  const head = [sentence.when, ...sentence.conditions].map(clauseInWords).join(", if ");
  return `${head}: ${deedsInWords(sentence)}.`;
}

/**
 * Each way in which a text can begin with something of a kind, and what is then left of it.
 * @param {string} kind
 * @param {string} text
 * @returns {Generator<[Filling, string]>}
 */
function* fillings(kind, text) {
  const literal = LITERALS[kind]?.exec(text);
  const isEnclosed = ["name", "text", "points"].includes(kind);
  if (literal) yield [literal[Number(isEnclosed)], text.slice(literal[0].length)];
  for (const phrase of VOCABULARY[kind] ?? []) {
    const { lead, slots } = partsOf(phrase);
    if (!text.startsWith(lead)) continue;
    for (const [filled, rest] of slotsFilled(slots, text.slice(lead.length))) {
      yield [{ phrase, slots: filled }, rest];
    }
  }
}

/**
 * @param {Slot[]} slots
 * @param {string} text
 * @returns {Generator<[Filling[], string]>}
 */
function* slotsFilled([slot, ...others], text) {
  if (!slot) return yield [[], text];
  for (const [filling, rest] of fillings(slot.kind, text)) {
    if (!rest.startsWith(slot.after)) continue;
    for (const [more, left] of slotsFilled(others, rest.slice(slot.after.length))) {
      yield [[filling, ...more], left];
    }
  }
}

/**
 * Each way in which a text can begin with any number of clauses of a kind.
 * @param {string} kind
 * @param {string} joint what stands before each
 * @param {string} text
 * @returns {Generator<[Clause[], string]>}
 */
function* clauses(kind, joint, text) {
  yield [[], text];
  if (!text.startsWith(joint)) return;
  for (const [clause, rest] of fillings(kind, text.slice(joint.length))) {
    for (const [more, left] of clauses(kind, joint, rest)) {
      yield [[/** @type {Clause} */ (clause), ...more], left];
    }
  }
}

/**
 * @param {string} text
 * @returns {Sentence}
 */
export function fromWords(text) {
  for (const [when, afterWhen] of fillings("when", text)) {
    for (const [conditions, rest] of clauses("condition", ", if ", afterWhen)) {
      for (const [deeds, end] of clauses("deed", "; ", rest.replace(/^:/, ";"))) {
        const isWhole = end === "." && deeds.length > 0;
        if (isWhole) return { when: /** @type {Clause} */ (when), conditions, deeds };
      }
    }
  }
  throw new Error(`the form cannot say: ${text}`);
}
