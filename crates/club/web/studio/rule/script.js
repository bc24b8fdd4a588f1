// The script of a rule form. Each sentence stands in it as a comment, from which it is read again.

import { block, faithfully, headingOf, script, wrapped } from "../writing.js";
import { deedsInWords, fromWords, inWords, momentOf, partsOf } from "./sentence.js";

/** @typedef {import("./sentence.js").Sentence} Sentence */
/** @typedef {import("./vocabulary.js").Writer} Writer */

/**
 * @typedef {object} RuleForm
 * @property {string} title
 * @property {string} summary if it is empty, the sentences stand for it
 * @property {string} size that of the only board that it is for, or nothing
 * @property {string} komi
 * @property {Sentence[]} sentences
 */

/** The hooks in the order of a script, with their parameters. A verb's handler comes at `on_`. */
const HOOKS = {
  define: "rule", start: "game", permit: "game", offer: "game, seat", on_: "game, seat, point",
  captures: "game", after_captures: "game", aftermath: "game", veto: "game", after_move: "game",
  next_colour: "game", stuck: "game, seat", score: "game", panels: "game",
};
const ORDER = Object.keys(HOOKS);

/** @param {Sentence} sentence */
function hookOf(sentence) {
  const does = sentence.deeds.map((deed) => deed.phrase.does);
  const changes = does.includes("stones") || does.includes("unsettled");
  return {
    stone: changes ? "aftermath" : does.includes("refusal") ? "veto" : "after_move",
    capture: "after_captures",
    pass: "after_move",
    moves: "after_move",
    stones: "aftermath",
    special: "on_",
    before: "permit",
    start: "start",
    stuck: "stuck",
    count: "score",
    always: sentence.deeds[0].phrase.hook ?? "",
  }[momentOf(sentence)];
}

/** @param {Sentence} sentence */
function playerOf(sentence) {
  if (momentOf(sentence) === "count") return "colour";
  const isBeforeMove = ["special", "before", "start", "stuck"].includes(momentOf(sentence));
  return isBeforeMove ? "game.to_move" : "game.mover";
}

/**
 * @param {import("./sentence.js").Clause} clause
 * @param {Writer} writer
 * @returns {string[]}
 */
function slotsInCode({ phrase, slots }, writer) {
  return partsOf(phrase).slots.map(({ kind }, index) => {
    const filling = slots[index];
    if (typeof filling !== "string") return inCode(filling, writer);
    if (kind === "text") return JSON.stringify(filling);
    if (kind !== "points") return filling;
    return filling === "none" ? "no_points()" : `game.board.at("${filling}")`;
  });
}

/**
 * @param {import("./sentence.js").Clause} clause
 * @param {Writer} writer
 */
function inCode(clause, writer) {
  return clause.phrase.code(writer, ...slotsInCode(clause, writer));
}

/**
 * @param {string[]} tests
 * @param {string[]} lines
 */
function guarded(tests, lines) {
  return tests.length ? block(`if ${tests.join(" && ")}`, lines) : lines;
}

/** The functions of a script that is being written. */
class Functions {
  /** The lines of each. Those of `start` that prepare come first, and in other hooks last. */
  #bodies = /** @type {Map<string, {sentences: string[], support: string[]}>} */ (new Map());

  /** @param {string} name */
  #body(name) {
    const body = this.#bodies.get(name) ?? { sentences: [], support: [] };
    this.#bodies.set(name, body);
    return body;
  }

  /**
   * @param {string} name
   * @param {string} line
   */
  support(name, line) {
    if (!this.#body(name).support.includes(line)) this.#body(name).support.push(line);
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {string[]} lines
   */
  say(name, words, lines) {
    const comment = wrapped(words.split(" "), "    // ").map((line) => line.trimStart());
    this.#body(name).sentences.push(...comment, ...lines);
  }

  written() {
    const hook = (/** @type {string} */ name) => (name.startsWith("on_") ? "on_" : name);
    const parameters = new Map(Object.entries(HOOKS));
    return [...this.#bodies]
      .sort(([a], [b]) => ORDER.indexOf(hook(a)) - ORDER.indexOf(hook(b)))
      .map(([name, { sentences, support }]) => block(`fn ${name}(${parameters.get(hook(name))})`,
        (name === "start" ? [support, sentences] : [sentences, support]).flat()
          .flatMap((line) => line.split("\n"))));
  }
}

/**
 * Declares and offers a special move, and gives the lines that carry it out.
 * @param {Sentence} sentence
 * @param {Writer} writer
 * @param {string[]} tests
 * @param {string[]} deeds
 */
function specialMove(sentence, writer, tests, deeds) {
  const [verb, holder, target, uses] = slotsInCode(sentence.when, writer);
  const left = `this.${verb.replaceAll("-", "_")}_left`;
  const isHeld = holder ? [`game.to_move == ${holder}`] : [];
  const refusal = 'else { game.refuse("that special move cannot be used like this"); }';
  const spends = sentence.deeds.some((deed) => deed.phrase.does === "move");
  const about = deedsInWords(sentence).replace(/^./, (letter) => letter.toUpperCase());
  writer.also("define", `rule.verb("${verb}", [${target}], ${JSON.stringify(about)});`);
  writer.also("start", `${left} = game.per_colour(${uses});`);
  writer.also("offer",
    guarded([...isHeld, `${left}[game.to_move] > 0`], [`seat.may("${verb}");`]).join("\n"));
  writer.also("panels", `game.panel("Uses of ${verb} left", ${left}${holder && `[${holder}]`});`);
  const lines = guarded(tests, [
    `${left}[game.to_move] -= 1;`, ...deeds, ...(spends ? [] : ["game.end_move();"]),
  ]);
  return tests.length ? [...lines.slice(0, -1), `} ${refusal}`] : lines;
}

/**
 * @param {Sentence} sentence
 * @param {number} number
 * @param {Functions} functions
 */
function writeSentence(sentence, number, functions) {
  const [moment, hook] = [momentOf(sentence), hookOf(sentence)];
  /** @type {string[]} */
  const first = [];
  /** @type {Writer} */
  const writer = {
    moment,
    player: playerOf(sentence),
    needs: (what) => functions.support("define", `rule.needs("${what}");`),
    also: (name, line) => functions.support(name, line),
    first: (line) => first.push(line),
    field(name, value) {
      functions.support("start", `this.${name}_${number} = ${value};`);
      return `this.${name}_${number}`;
    },
  };
  const [period] = sentence.when.slots;
  const tests = sentence.conditions.map((clause) => inCode(clause, writer));
  const deeds = [...first, ...sentence.deeds.map((clause) => inCode(clause, writer))];
  if (moment !== "start" && sentence.deeds.some((deed) => deed.phrase.does === "unsettled")) {
    deeds.push("game.capture(game.without_liberty);");
  }
  /** @type {Record<string, () => string[]>} */
  const frames = {
    stone: () =>
      guarded(hook === "after_move" ? ["!game.played.is_empty", ...tests] : tests, deeds),
    pass: () => guarded(["game.passed", ...tests], deeds),
    moves: () => guarded([`game.moves % ${period} == 0`, ...tests], deeds),
    stones() {
      const played = writer.field("stones", "0");
      return [`${played} += 1;`, ...guarded([`${played} % ${period} == 0`, ...tests], deeds)];
    },
    special: () => specialMove(sentence, writer, tests, deeds),
    count: () => block("for colour in game.colours", guarded(tests, deeds)),
  };
  const name = hook === "on_" ? `on_${String(period).replaceAll("-", "_")}` : hook;
  functions.say(name, inWords(sentence), frames[moment]?.() ?? guarded(tests, deeds));
}

/**
 * The sentences in the order in which they take effect.
 * @param {Sentence[]} sentences
 */
function ordered(sentences) {
  return [...sentences].sort((a, b) => ORDER.indexOf(hookOf(a)) - ORDER.indexOf(hookOf(b)));
}

/** @param {Sentence[]} sentences */
function summaryOf(sentences) {
  return ordered(sentences).map(inWords).join(" ");
}

/** @param {RuleForm} form */
export function writeRule({ title, summary, size, komi, sentences }) {
  const functions = new Functions();
  if (size) functions.support("define", `rule.fix("size", ${size});`);
  if (komi) functions.support("define", `rule.prefer("komi", ${komi});`);
  ordered(sentences).forEach((sentence, index) => writeSentence(sentence, index + 1, functions));
  return script({ title, summary: summary.trim() || summaryOf(sentences) }, functions.written());
}

/**
 * @param {string} text
 * @returns {RuleForm | null}
 */
export function readRule(text) {
  return faithfully(text, () => {
    const comments = text.match(/(^ {4}\/\/ .*\n)+/gm) ?? [];
    const sentences = comments.map((it) => fromWords(it.replace(/\s*^ {4}\/\/ /gm, " ").trim()));
    const { title, summary } = headingOf(text);
    return {
      title,
      summary: summary === summaryOf(sentences) ? "" : summary,
      size: text.match(/rule\.fix\("size", (\d+)\)/)?.[1] ?? "",
      komi: text.match(/rule\.prefer\("komi", (-?[\d.]+)\)/)?.[1] ?? "",
      sentences,
    };
  }, writeRule);
}
