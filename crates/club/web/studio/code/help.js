// Completion and hover help, from the script reference.

import { h } from "../../lib/dom.js";
import { phrase } from "../../lib/words.js";
import { autocompletion, hoverTooltip } from "../../vendor/codemirror.js";

/** The types of the hooks' parameters. Any other variable most likely holds points. */
const PARAMETERS = new Map(Object.entries({
  game: "Game", rule: "Rule", board: "Board", seat: "Seat", move: "Move", event: "Event",
  choice: "Choice", this: "",
}));

/**
 * The terms that can follow a line so far: hooks after `fn`, and after a dot the members of what
 * stands before it.
 * @param {Term[]} terms
 * @param {string} before
 */
function fitting(terms, before) {
  const of = (/** @type {string | undefined} */ owner) => terms.filter((it) => it.owner === owner);
  let flat = before.replace(/"[^"]*"/g, "");
  while (/\([^()]*\)/.test(flat)) flat = flat.replace(/\([^()]*\)/g, "");
  if (/"|\/\//.test(flat)) return [];
  if (/\bfn\s+$/.test(flat)) return of("fn");
  const [root, ...members] = flat.match(/([\w.]+)\.$/)?.[1].split(".") ?? [];
  if (!root) return of("?");
  /** @type {string | undefined} */
  let type = PARAMETERS.get(root) ?? (/^\d/.test(root) ? "" : "Points");
  for (const member of members) type = of(type).find((term) => term.name === member)?.gives;
  return of(type);
}

/** @param {Term} term */
function completion({ owner, name, usage, about }) {
  const parameters = usage.match(/\(.*/)?.[0] ?? "";
  const call = parameters === "()" ? `${name}()` : `${name}${parameters && "("}`;
  const apply = owner === "fn" ? `${usage} ` : call;
  return { label: name, detail: parameters, info: about.replaceAll("`", ""), apply };
}

/** @param {Term[]} terms */
export function help(terms) {
  /** @type {import("../../vendor/codemirror.js").CompletionSource} */
  const complete = ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const [, before, word] = line.text.slice(0, pos - line.from).match(/^(.*?)(\w*)$/) ?? [];
    if (!word && !explicit && !/(\.|\bfn )$/.test(before)) return null;
    const options = fitting(terms, before).map(completion);
    return { from: pos - word.length, options, validFor: /^\w*$/ };
  };
  const explain = hoverTooltip(({ state }, pos) => {
    const [line, word] = [state.doc.lineAt(pos), state.wordAt(pos)];
    if (!word) return null;
    const [start, end] = [word.from - line.from, word.to - line.from];
    const found = fitting(terms, line.text.slice(0, start))
      .filter((term) => term.name === line.text.slice(start, end));
    const dom = h("div", { class: "help", role: "tooltip" }, found.map(({ usage, about }) =>
      h("p", {}, h("b", {}, usage), h("br"), phrase(about))));
    const tooltip = { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
    return found.length ? tooltip : null;
  });
  return [autocompletion({ override: [complete], icons: false }), explain];
}
