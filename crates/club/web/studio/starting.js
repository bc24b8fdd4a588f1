// What a new draft starts from.

import { api } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { h, select } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { labelled } from "../lib/words.js";
import { ruleOptions } from "../pages/fields.js";
import { families } from "../pages/rules.js";
import { graphOfRule } from "./board/form.js";
import { Graph } from "./board/graph.js";
import { writeBoard } from "./board/script.js";
import { field } from "./controls.js";
import { writeDeck } from "./deck/file.js";
import { newCard } from "./deck/form.js";
import { createDraft } from "./draft.js";
import { writeProgramme } from "./programme/script.js";
import { writeRule } from "./rule/script.js";
import { filesOf } from "./sharing.js";

/**
 * @typedef {object} Kind
 * @property {string} label
 * @property {string} about
 * @property {string} format
 * @property {string} title the usual one
 * @property {() => Promise<HTMLSelectElement | null>} origins
 * @property {(title: string, origin: string) => Promise<string>} text
 */

const LONGEST_NAME = 40;
/** The plain boards to start from. No rule's name begins as their values do. */
const SQUARES = [9, 5, 13, 19].map((side) => [`/${side}`, `${side}×${side}`]);

/**
 * A name for the club's lists and the command line.
 * @param {string} title
 */
export function nameFor(title) {
  return title.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, LONGEST_NAME)
    .replace(/^-|-$/g, "");
}

/**
 * A copy of one of the club's files, under a title of its own.
 * @param {string} format
 * @param {string} name
 * @param {string} title
 */
async function copyOf(format, name, title) {
  const { text } = await organise(`files/${format}/${encodeURIComponent(name)}`);
  return text.replace(/^\/\/!.*/, () => `//! ${title}`);
}

/**
 * @param {string} format
 * @param {string} blank
 */
async function copyMenu(format, blank) {
  const copies = (await filesOf(format)).map(({ name }) => [name, `A copy of “${labelled(name)}”`]);
  return select([["", blank], ...copies], "");
}

/**
 * @param {string} blank
 * @param {string[][]} [first]
 */
async function rulesMenu(blank, first = []) {
  const [prompt, groups] = ruleOptions(blank, families((await api("rules")).rules));
  const options = first.map(([value, label]) => h("option", { value }, label));
  return h("select", {}, options, prompt, groups);
}

/** @type {Kind[]} */
export const KINDS = [
  {
    label: "A rule",
    about: "Put sentences together from menus: when, if, then.",
    format: "rule",
    title: "My rule",
    origins: async () => null,
    text: async (title) => writeRule({ title, summary: "", size: "", komi: "", sentences: [] }),
  },
  {
    label: "A board",
    about: "Draw it with the mouse, change another, or trace a picture.",
    format: "rule",
    title: "My board",
    origins: () => rulesMenu("Nothing", SQUARES),
    async text(title, origin) {
      const side = Number(origin.slice(1));
      const isRule = origin && !origin.startsWith("/");
      const graph = isRule ? await graphOfRule(origin) : Graph.lattice(side, side);
      return writeBoard({ title, summary: "Go on a board of our own.", graph, picture: null });
    },
  },
  {
    label: "A deck",
    about: "Cards that players draw in place of a move.",
    format: "deck",
    title: "My deck",
    origins: () => copyMenu("deck", "One card"),
    text: async (title, origin) =>
      (origin ? copyOf("deck", origin, title) : writeDeck([newCard([])])),
  },
  {
    label: "A programme",
    about: "A timetable that changes the rules during the evening.",
    format: "programme",
    title: "My programme",
    origins: () => copyMenu("programme", "One call"),
    async text(title, origin) {
      const calls = [{ at: 1, verb: "announce", text: "Good evening!" }];
      if (origin) return copyOf("programme", origin, title);
      return writeProgramme({ title, summary: "", unit: "minutes", round: 0, calls });
    },
  },
  {
    label: "A script",
    about: "Write anything that the forms cannot say, or change a built-in rule.",
    format: "rule",
    title: "My script",
    origins: () => rulesMenu("An empty script"),
    text: async (title, origin) => (origin
      ? copyOf("rule", origin, title)
      : `//! ${title}\n//!\n//! Say here what players should know.\n\n`),
  },
];

/**
 * A title whose name nothing in the club has yet.
 * @param {string} title
 * @param {string} format
 */
async function freeTitle(title, format) {
  /** @type {[{drafts: DraftEntry[]}, {name: string}[]]} */
  const [{ drafts }, files] = await Promise.all([organise("drafts"), filesOf(format)]);
  const taken = [...drafts, ...files].map((it) => it.name);
  let free = title;
  for (let number = 2; taken.includes(nameFor(free)); number++) free = `${title} ${number}`;
  return free;
}

/** @param {Kind} kind */
export async function startDraft({ label, format, title, origins, text }) {
  const [usual, origin] = await Promise.all([freeTitle(title, format), origins()]);
  const chosen = h("input", { value: usual, required: true });
  const content = [field("What is it called?", chosen), origin && field("Start from", origin)];
  const shown = sheet(label, content, "Start", async () => {
    const name = nameFor(await freeTitle(nameFor(chosen.value) || title, format));
    const work = { format, name, text: await text(chosen.value, origin?.value ?? "") };
    location.href = await createDraft(work);
  });
  chosen.select();
  await shown;
}

/**
 * The page of a draft of one of the club's rules. A built-in one is opened as a copy.
 * @param {string} name
 */
export async function draftOfRule(name) {
  const { text, builtIn } = await organise(`files/rule/${encodeURIComponent(name)}`);
  if (builtIn) {
    const title = await freeTitle(`My ${name}`, "rule");
    const copy = await copyOf("rule", name, title);
    return createDraft({ format: "rule", name: nameFor(title), text: copy });
  }
  /** @type {{drafts: DraftEntry[]}} */
  const { drafts } = await organise("drafts");
  const own = drafts.find((it) => it.format === "rule" && it.name === name && !it.archived);
  return own ? `/studio/${own.id}` : createDraft({ format: "rule", name, text });
}
