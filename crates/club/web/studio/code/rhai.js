// As much of Rhai's grammar as colouring and indenting need.

import { StreamLanguage } from "../../vendor/codemirror.js";

/** @type {[RegExp, string | null][]} */
const TOKENS = [
  [/^\/\/.*/, "comment"],
  [/^"(\\.|[^"\\])*"?/, "string"],
  [/^\d[\d_]*(\.\d+)?/, "number"],
  [/^(fn|let|const|if|else|for|in|while|loop|break|continue|return|switch|this|true|false)\b/,
    "keyword"],
  [/^[\p{L}\d_]+/u, null],
];

export const rhai = StreamLanguage.define({
  startState: () => ({ depth: 0, isInText: false }),
  token(stream, state) {
    if (state.isInText || stream.match(/^`/)) {
      stream.match(/^[^`]*/);
      state.isInText = !stream.match(/^`/);
      return "string";
    }
    const token = TOKENS.find(([pattern]) => stream.match(pattern));
    if (token) return token[1];
    const letter = stream.next() ?? "";
    state.depth += Number("{[(".includes(letter)) - Number("}])".includes(letter));
    return null;
  },
  indent: ({ depth }, after, { unit }) => unit * Math.max(0, depth - Number(/^[}\])]/.test(after))),
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[}\])]$/ },
});
