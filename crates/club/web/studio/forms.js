// Which form holds a text, if any does.

import { BoardForm } from "./board/form.js";
import { readBoard, writeBoard } from "./board/script.js";
import { readDeck, writeDeck } from "./deck/file.js";
import { DeckForm } from "./deck/form.js";
import { ProgrammeForm } from "./programme/form.js";
import { readProgramme, writeProgramme } from "./programme/script.js";
import { RuleForm } from "./rule/form.js";
import { readRule, writeRule } from "./rule/script.js";

/** @typedef {(text: string, change: (text: string) => void) => HTMLElement | null} Opener */

/**
 * @template Model
 * @param {(text: string) => Model | null} read
 * @param {(model: Model) => string} write
 * @param {new (model: Model, changed: () => void) => {element: HTMLElement}} Form
 * @returns {Opener}
 */
function opener(read, write, Form) {
  return (text, change) => {
    const model = read(text);
    return model ? new Form(model, () => change(write(model))).element : null;
  };
}

/** @type {Record<string, Opener[]>} */
const OPENERS = {
  rule: [opener(readRule, writeRule, RuleForm), opener(readBoard, writeBoard, BoardForm)],
  deck: [opener(readDeck, writeDeck, DeckForm)],
  programme: [opener(readProgramme, writeProgramme, ProgrammeForm)],
};

/**
 * @param {Work} work
 * @param {(text: string) => void} change hears each text that the form writes
 */
export function openForm({ format, text }, change) {
  return OPENERS[format].map((open) => open(text, change)).find(Boolean) ?? null;
}
