// A draft's tests: positions that were kept from the live board, and are run again at each change.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { removeButton } from "./controls.js";

/**
 * The text of each scenario. What stands before the first goes with it.
 * @param {string} tests
 */
export function scenariosOf(tests) {
  const [before, ...all] = `\n${tests}`.split(/\n(?=\s*scenario\b)/i).map((it) => it.trim());
  const hasSteps = /^\s*[^#\s]/m.test(before);
  const scenarios = all.filter(Boolean);
  if (hasSteps) return [before, ...scenarios];
  return scenarios.map((text, index) => (index ? text : `${before}\n\n${text}`.trim()));
}

/** @param {string[]} scenarios */
export function joined(scenarios) {
  return scenarios.map((text) => `${text.trim()}\n`).join("\n");
}

/**
 * The tests of a draft that goes by another name now.
 * @param {string} tests
 * @param {string} old
 * @param {string} name
 */
export function renamed(tests, old, name) {
  const swap = (/** @type {string} */ word) => (word.toLowerCase() === old ? name : word);
  return tests.replace(/^(new )(.*)/gm, (_, verb, rest) => verb + rest.replace(
    /(^|\+|\b(?:deck|programme)=)([\p{L}\p{N}_-]+)/gu,
    (/** @type {string[]} */ ...[, before, word]) => before + swap(word)));
}

/**
 * @param {Verdict["tests"]} outcomes
 * @param {string} tests
 * @param {(tests: string) => void} change
 */
export function testList(outcomes, tests, change) {
  const scenarios = scenariosOf(tests);
  const failing = outcomes.filter((it) => it.failure).length;
  const item = (/** @type {Verdict["tests"][0]} */ { name, failure }, /** @type {number} */ at) =>
    h("li", { class: failure && "failing" },
      h("details", {},
        h("summary", {}, `${failure ? "✗ Fails" : "✓ Passes"}: ${name || "A test"}`),
        h("pre", { tabindex: 0 }, failure ?? scenarios[at]),
      ),
      removeButton("Remove this test",
        () => change(joined(scenarios.filter((_, index) => index !== at)))),
    );
  const tally = failing ? `${failing} of ${counted(outcomes.length, "test")} failing` : "Tests";
  return outcomes.length > 0 && h("section", { class: "tests", "aria-label": "Tests" },
    h("h3", {}, tally), h("ul", {}, outcomes.map(item)));
}
