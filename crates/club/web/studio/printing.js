// Printing a draft, for those who play on wood.

import { download } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { h, select } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { field } from "./controls.js";

const OF_RULE = [["handout", "The rules, on one page"], ["board", "The board, for real stones"]];
const OF_DECK = [["deck", "The cards, to cut out"]];
const PAPERS = [["a4", "A4"], ["letter", "Letter"]];

/** @param {{work: Work}} request the live board's */
export function print(request) {
  const { format, name } = request.work;
  const [what, paper] = [select(format === "deck" ? OF_DECK : OF_RULE, ""), select(PAPERS, "")];
  const note = h("p", { class: "muted" }, "It has the live board's size and options.");
  return sheet("Print", [field("What", what), field("Paper", paper), note], "Save as PDF", () =>
    download(`print/${what.value}?paper=${paper.value}`, `${name}-${what.value}.pdf`,
      keyring.organiser, request));
}
