// The fields of the organiser's forms: a rule's options, the clock, and who takes a seat.

import { isRefusal } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { fill, h, select, VERBATIM } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { labelled, phrase } from "../lib/words.js";

/** What has been typed counts once the typing has paused this long. */
const TYPING_PAUSE = 500;

/**
 * Stores a script or a file in the club, over another of its name only if the organiser agrees.
 * @param {string} format
 * @param {string} name
 * @param {Blob} contents
 * @returns {Promise<string | null>} the name that it has there
 */
export async function store(format, name, contents) {
  const path = `files/${encodeURIComponent(format)}/${encodeURIComponent(name)}`;
  try {
    return (await organise(path, contents)).name;
  } catch (error) {
    if (!isRefusal(error, "exists")) throw error;
  }
  const note = h("p", {}, "Games under way keep the version that they began with.");
  if (!(await sheet(`Replace the club's “${name}”?`, note, "Replace"))) return null;
  return (await organise(`${path}?replace=true`, contents)).name;
}

/**
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} use
 * @param {string} [accept]
 */
export function fileButton(label, use, accept, name = label) {
  const input = h("input", { type: "file", class: "unseen", accept, "aria-label": name });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    // Emptied, the field takes the same file again once it has been mended.
    if (file) await use(file).finally(() => (input.value = ""));
  });
  return h("label", { class: "button" }, label, input);
}

/**
 * A file's name as the club can keep it.
 * @param {File} file
 */
export function fileStem({ name }) {
  return name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40);
}

/**
 * @param {string} format
 * @param {(name: string) => unknown} use
 */
export function upload(format, use) {
  const keep = async (/** @type {File} */ file) => {
    const name = await store(format, fileStem(file) || format, file);
    if (name) void use(name);
  };
  return fileButton("Upload", keep, undefined, `Upload a ${format}`);
}

/**
 * The options of a list to choose a rule from.
 * @param {string} prompt
 * @param {[string, Rule[]][]} groups
 */
export function ruleOptions(prompt, groups) {
  const titles = groups.flatMap(([, some]) => some.map((rule) => rule.title));
  const option = (/** @type {Rule} */ { name, title }) => {
    const isShared = titles.indexOf(title) !== titles.lastIndexOf(title);
    return h("option", { value: name }, isShared ? `${title} (${name})` : title);
  };
  return [
    h("option", { value: "" }, prompt),
    groups.map(([label, some]) => h("optgroup", { label }, some.map(option))),
  ];
}

/** @param {Field} field */
function control({ kind, value, words = [], least, most, step }) {
  const pair = (/** @type {string} */ word) => [word, word || "none"];
  if (kind === "flag") return select([["false", "no"], ["true", "yes"]], value);
  if (kind === "word") return select(words.map(pair), value);
  if (kind === "file") return select([...new Set([value, ...words])].map(pair), value);
  if (kind !== "number") return h("input", { ...VERBATIM, value });
  const bound = (/** @type {number | null | undefined} */ it) => Number.isSafeInteger(it) && it;
  const range = { min: bound(least), max: bound(most), step: step || "any" };
  return h("input", { type: "number", value, ...range });
}

/**
 * @param {Field} field
 * @param {(value: string) => void} change
 */
export function optionField(field, change) {
  const [input, id] = [control(field), `option-${field.name}`];
  input.id = id;
  let timer = 0;
  const tell = () => {
    clearTimeout(timer);
    change(input.value.trim());
  };
  input.addEventListener("change", tell);
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(tell, TYPING_PAUSE);
  });
  return h("div", { class: "field" },
    h("label", { for: id }, labelled(field.name)),
    h("div", { class: "row entry" }, input, field.format && upload(field.format, change)),
    h("small", {}, phrase(field.about)),
  );
}

/**
 * Each system's name and fields. A field is its key, label, usual value, and seconds to the unit.
 * @type {Record<string, [string, [string, string, number, number][]]>}
 */
const SYSTEMS = {
  "": ["No clock", []],
  absolute: ["Absolute", [["main", "Minutes", 20, 60]]],
  fischer: ["Fischer", [["main", "Minutes", 10, 60], ["increment", "Seconds a move", 10, 1]]],
  "byo-yomi": ["Byo-yomi", [
    ["main", "Minutes", 10, 60], ["periods", "Periods", 3, 1], ["period", "Seconds each", 30, 1],
  ]],
  canadian: ["Canadian", [
    ["main", "Minutes", 10, 60], ["stones", "Stones", 15, 1], ["period", "In minutes", 5, 60],
  ]],
};

/** @param {Control | null} last the control to begin with */
export function clockFields(last) {
  const names = Object.entries(SYSTEMS).map(([key, [name]]) => [key, name]);
  const [system, element] = [select(names, last?.system ?? ""), h("div", { class: "fields" })];
  const choice = h("label", { class: "field" }, "Clock", system);
  /** @type {[string, () => number][]} */
  let readers = [];
  const show = () => {
    readers = [];
    while (choice.nextSibling) choice.nextSibling.remove();
    const known = new Map(last?.system === system.value ? Object.entries(last) : []);
    for (const [key, label, usual, unit] of SYSTEMS[system.value][1]) {
      const value = known.has(key) ? known.get(key) / unit : usual;
      const input = h("input", { type: "number", min: 0, step: "any", required: true, value });
      readers.push([key, () => Number(input.value) * unit]);
      element.append(h("label", { class: "field" }, label, input));
    }
  };
  system.addEventListener("change", show);
  fill(element, choice);
  show();
  const values = () => Object.fromEntries(readers.map(([key, read]) => [key, read()]));
  return { element, read: () => (system.value ? { system: system.value, ...values() } : null) };
}

/**
 * @param {Club} club
 * @param {string} value
 */
export function occupantField(club, value) {
  const choices = [
    ["open", "Anybody, from the list of tables"],
    ["link", "Whoever gets its link"],
    ["bot random", "Bot: plays at random"],
    ["bot mcts:200", "Bot: up to 1 second a move"],
    ["bot mcts:3000", "Bot: up to 5 seconds a move"],
    ...club.engines.map((name) => [`bot ${name}`, `Bot: ${name}`]),
  ];
  const element = select(choices, value);
  /** @returns {Occupant} */
  const read = () => {
    const { value } = element;
    return value.startsWith("bot ") ? { bot: value.slice(4) } : { open: value === "open" };
  };
  return { element, read };
}
