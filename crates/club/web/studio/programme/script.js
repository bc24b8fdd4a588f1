// The script of a timetable: one `switch` on the minutes or the moves.

import { block, faithfully, headingOf, script } from "../writing.js";

/**
 * @typedef {object} Call
 * @property {number} at
 * @property {string} verb `decree`, `repeal` or `announce`
 * @property {string} text
 * @property {boolean} [isComputed] whether the script fills values into the text
 */

/**
 * @typedef {object} Timetable
 * @property {string} title
 * @property {string} summary
 * @property {string} unit `minutes` or `moves`
 * @property {number} round after how many it starts again, or 0
 * @property {Call[]} calls
 */

/** @param {Call} call */
function said({ verb, text, isComputed }) {
  return `caller.${verb}(${isComputed ? `\`${text}\`` : JSON.stringify(text)})`;
}

/** @param {Timetable} timetable */
export function writeProgramme({ unit, round, calls, ...heading }) {
  const times = [...new Set(calls.map((call) => call.at))].sort((a, b) => a - b);
  const cases = times.flatMap((time) => {
    const due = calls.filter((call) => call.at === time).map(said);
    return due.length > 1 ? block(`${time} =>`, due.map((it) => `${it};`)) : `${time} => ${due},`;
  });
  const hook = unit === "minutes" ? "each_minute" : "after_move";
  const clock = `switch caller.${unit}${round ? ` % ${round}` : ""}`;
  return script(heading, [block(`fn ${hook}(caller)`, block(clock, cases))]);
}

/**
 * @param {string} text
 * @returns {Timetable | null}
 */
export function readProgramme(text) {
  return faithfully(text, () => {
    const [, unit, round = 0] = text.match(/switch caller\.(minutes|moves)(?: % (\d+))?/) ?? [];
    const lines = text.matchAll(
      /^ +(?:(\d+) => )?(?:\{|caller\.(decree|repeal|announce)\((.*)\)[,;])$/gm);
    let at = 0;
    const calls = [...lines].flatMap(([, time, verb, words]) => {
      at = Number(time ?? at);
      if (!verb) return [];
      const isComputed = words.startsWith("`");
      return [{ at, verb, isComputed, text: isComputed ? words.slice(1, -1) : JSON.parse(words) }];
    });
    return unit ? { ...headingOf(text), unit, round: Number(round), calls } : null;
  }, writeProgramme);
}
