// Saving a draft as a file, and loading a file from another club.

import { download, saveFile } from "../lib/api.js";
import { sheet, toast } from "../lib/dialogs.js";
import { button, h } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { organise } from "../lib/organiser.js";
import { capitalised, counted, listed, phrase } from "../lib/words.js";
import { fileStem } from "../pages/fields.js";
import { createDraft } from "./draft.js";

/**
 * @typedef {object} Arrival
 * @property {string} key
 * @property {string} format
 * @property {string} name
 * @property {string} summary
 * @property {number} tests
 * @property {"new" | "same" | "differs"} state
 * @property {string | null} obstacle
 */

const STATES = {
  new: "New to this club.",
  same: "The club has just this already.",
  differs: "The club has another of this name. Tick this only to replace that.",
};

/**
 * @param {string} value
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {...Child} words
 */
function tick(value, attributes, ...words) {
  const box = h("input", { type: "checkbox", value, ...attributes });
  return h("label", {}, box, h("span", {}, words));
}

/** @param {HTMLElement} list */
function ticked(list) {
  const boxes = [...list.querySelectorAll("input")].filter((box) => box.checked);
  return encodeURIComponent(boxes.map((box) => box.value).join(","));
}

/**
 * @param {string} format
 * @returns {Promise<{name: string, builtIn: boolean}[]>}
 */
export async function filesOf(format) {
  return (await organise(`files/${format}`)).files;
}

/** @param {import("./draft.js").Draft} draft */
export async function shareDraft(draft) {
  const { format, name, text } = draft.work;
  const others = await Promise.all(["rule", "deck", "programme"].map(async (kind) =>
    (await filesOf(kind)).filter((it) => !it.builtIn && (kind !== format || it.name !== name))
      .map((it) => tick(`${kind}/${it.name}`, {}, `${capitalised(kind)}: ${it.name}`))));
  const list = h("div", { class: "choices" }, others);
  const file = `${name}.${format === "deck" ? "txt" : "rhai"}`;
  await sheet("Save as a file", [
    h("p", {}, phrase("One file holds this draft, its tests, and the pictures, decks and rules " +
      "that it uses. Another club loads it in its studio, or with `henka load`.")),
    others.flat().length > 0 && [h("p", {}, "Put in more of the club's own?"), list],
    h("div", { class: "row" },
      button(`Save only ${file}`, () => saveFile(text, file), { class: "small" })),
  ], `Save ${name}.zip`, async () => {
    await draft.save();
    const path = `drafts/${draft.id}/bundle?with=${ticked(list)}`;
    await download(path, `${name}.zip`, keyring.organiser);
  });
}

/** @param {Arrival} arrival */
function arrival({ key, format, name, summary, tests, state, obstacle }) {
  const note = obstacle ? `It cannot be offered: ${obstacle.split("\n")[0]}` : STATES[state];
  const isFree = !obstacle && state !== "same";
  return tick(key, { checked: isFree && state === "new", disabled: !isFree },
    h("b", {}, `${capitalised(format)}: ${name}`), tests > 0 && `, with ${counted(tests, "test")}`,
    h("small", {}, phrase(summary)),
    h("small", {}, phrase(note)),
  );
}

/**
 * Shows what is in a bundle, and loads it if the organiser agrees.
 * @param {File} file
 */
async function loadBundle(file) {
  const bytes = new Blob([await file.arrayBuffer()]);
  /** @type {{items: Arrival[], ignored: string[]}} */
  const { items, ignored } = await organise("bundles/contents", bytes);
  const list = h("div", { class: "choices" }, items.map(arrival));
  const isLoaded = await sheet(`In ${file.name}`, [
    h("p", {}, "Each script and deck becomes a draft. What you tick is also offered to the club."),
    list,
    ignored.length > 0 && h("p", { class: "muted" }, `Left out: ${listed(ignored)}.`),
  ], "Load", () => organise(`bundles/load?offer=${ticked(list)}`, bytes));
  if (isLoaded) toast(`${file.name} is loaded`);
}

/**
 * A script or a deck by itself is opened as a new draft.
 * @param {File} file
 */
export async function loadFile(file) {
  const ending = file.name.toLowerCase().match(/\.(rhai|txt)$/)?.[1];
  if (!ending) return loadBundle(file);
  const text = (await file.text()).replace(/\r\n?/g, "\n");
  const script = /^\s*fn \w+\(caller/m.test(text) ? "programme" : "rule";
  const format = ending === "txt" ? "deck" : script;
  location.href = await createDraft({ format, name: fileStem(file).toLowerCase(), text });
}
