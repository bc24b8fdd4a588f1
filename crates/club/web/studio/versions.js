// A draft's earlier versions.

import { sheet } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { field, menu } from "./controls.js";

/** @param {number} time */
export function timeInWords(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * @param {string} id
 * @returns {Promise<Work | null>} the version that is to be brought back
 */
export async function chooseVersion(id) {
  /** @type {{versions: {version: number, saved: number}[]}} */
  const { versions } = await organise(`drafts/${id}/versions`);
  const choices = versions.map(({ version, saved }, index) =>
    [String(version), `Version ${version}, ${index ? timeInWords(saved) : "as it is now"}`]);
  const text = h("pre", { class: "version", tabindex: 0 });
  const fetchChosen = async () => (await organise(`drafts/${id}?version=${list.value}`)).draft;
  const show = async () => {
    const [asked, work] = [list.value, await fetchChosen()];
    if (asked === list.value) text.textContent = work.text;
  };
  const list = menu(choices, (choices[1] ?? choices[0])[0], show);
  await show();
  const note = h("p", { class: "muted" }, "What you have now is kept as a version too.");
  const content = [field("Version", list), text, note];
  return (await sheet("Earlier versions", content, "Bring this one back")) ? fetchChosen() : null;
}
