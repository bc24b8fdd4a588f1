// What the tables have made of a call, for the console.

import { h } from "../lib/dom.js";
import { counted, listed, phrase } from "../lib/words.js";

/**
 * Each answer in words, given its tables by number and by count. The worst comes first.
 * @type {Record<Answer["answer"], (which: string, count: string) => string>}
 */
const WORDINGS = {
  failed: (which) => `The script failed at ${which}`,
  refused: (which) => `Refused at ${which}`,
  idle: (which) => `It changed nothing at ${which}`,
  taken: (_, count) => `In force at ${count}`,
  suspended: (which) => `Overruled by a later call at ${which}`,
  over: (_, count) => `Done at ${count}`,
  waiting: (which) => `Waiting at ${which}`,
  absent: (which) => `Left to the projector at ${which}`,
};

/**
 * Tables that give the same answer for the same reason share a line.
 * @param {Answer[]} same
 */
function line(same) {
  const [{ answer, why }, numbers] = [same[0], same.map((it) => String(it.table))];
  const which = `${same.length > 1 ? "tables" : "table"} ${listed(numbers)}`;
  const heading = h("strong", {}, WORDINGS[answer](which, counted(same.length, "table")));
  // A script's error has a listing, whose layout matters.
  const reason = why.includes("\n") ? h("pre", {}, why) : why && [": ", phrase(why)];
  return h("li", { class: answer }, heading, reason);
}

/** @param {Call} call */
export function answerList({ answers = [], lapsed, outdated }) {
  const lines = Object.keys(WORDINGS).map((answer) => {
    const given = answers.filter((it) => it.answer === answer);
    const reasons = [...new Set(given.map((it) => it.why))];
    return reasons.map((why) => line(given.filter((it) => it.why === why)));
  });
  return h("ul", { class: "answers" },
    lines,
    lapsed && h("li", {}, "It has left the projector, and no more tables get it."),
    outdated && h("li", {},
      "The rule has been edited since. Every table gets it as it was, until you decree it again."),
  );
}
