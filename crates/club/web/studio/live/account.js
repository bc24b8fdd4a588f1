// What the live board says of its position: the last step, the hooks that it ran, and the bars.

import { h } from "../../lib/dom.js";
import { capitalised, counted, labelled, listed, phrase } from "../../lib/words.js";

/** @typedef {import("./trial.js").Step} Step */
/** @typedef {(problem: Problem) => Child} Shower */

/** @param {Step} step */
export function stepInWords(step) {
  return typeof step === "string" ? capitalised(step) : `${counted(step.minutes, "minute")} passed`;
}

/**
 * @param {Frame} frame
 * @param {Step[]} steps
 */
export function status({ toAct, sealed, phase, result, trouble }, steps) {
  const minutes = steps.reduce((sum, it) => sum + (typeof it === "string" ? 0 : it.minutes), 0);
  const deed = phase === "marking" ? "mark the dead stones" : sealed ? "choose" : "act";
  const waiting = `${listed(toAct.map(labelled))} to ${deed}`;
  const now = capitalised(result ?? trouble?.split("\n")[0] ?? waiting);
  return minutes ? `Minute ${minutes}: ${now}` : now;
}

/**
 * @param {TrialReport} report
 * @param {Step[]} steps
 * @param {Shower} show
 */
function lastStep({ trace, refusals }, steps, show) {
  const [step, refusal] = [steps.at(-1), refusals.at(-1)];
  if (!step || !trace) return null;
  const call = (/** @type {HookCall} */ { rule, hook, effects }) =>
    h("li", { class: !effects.length && "muted" }, phrase(`\`${hook}\` of ${rule} `),
      effects.length ? phrase(listed(effects)) : "changed nothing");
  return h("section", { "aria-label": "The last step" },
    h("h3", { class: refusal && "is-refused" }, stepInWords(step), refusal && " is refused"),
    refusal && show(refusal),
    h("ul", {}, trace.map(call)),
    !trace.length && !refusal && h("p", { class: "muted" }, "The rules changed nothing in it."),
  );
}

/**
 * One example of each reason.
 * @param {TrialReport} report
 * @param {Shower} show
 */
function bars({ bars, frame }, show) {
  /** @type {Map<unknown, {problem: Problem, names: string[]}>} */
  const reasons = new Map();
  for (const [point, problem] of bars) {
    const name = frame.geometry.names[point];
    const key = problem.message.replace(name, "");
    reasons.set(key, reasons.get(key) ?? { problem, names: [] }).get(key)?.names.push(name);
  }
  const reason = (/** @type {{problem: Problem, names: string[]}} */ { problem, names }) => {
    const others = names.length > 1 ? ` (and ${counted(names.length - 1, "more point")})` : "";
    const where = problem.message.includes(names[0]) ? "" : `${names[0]}: `;
    return show({ ...problem, message: `${where}${problem.message.split("\n")[0]}${others}` });
  };
  return reasons.size > 0 && h("section", { "aria-label": "Barred points" },
    h("h3", {}, "Barred now"), [...reasons.values()].map(reason));
}

/**
 * Earlier steps that the draft, as it stands now, refuses.
 * @param {TrialReport} report
 * @param {Step[]} steps
 * @param {Shower} show
 */
function leftOut({ refusals }, steps, show) {
  const items = refusals.slice(0, -1).flatMap((problem, index) => (problem && steps[index]
    ? [show({ ...problem, message: `${stepInWords(steps[index])}: ${problem.message}` })]
    : []));
  return items.length > 0 && h("section", { "aria-label": "Steps left out" },
    h("h3", {}, "Left out, since the rules now refuse it"), items);
}

/**
 * @param {TrialReport} report
 * @param {Step[]} steps
 * @param {Shower} show
 */
export function account(report, steps, show) {
  return [
    lastStep(report, steps, show),
    bars(report, show),
    leftOut(report, steps, show),
    report.notes.map((note) => h("p", { class: "muted" }, phrase(note))),
  ];
}
