// The list of an event's entrants, as the organiser keeps it.

import { sheet } from "../lib/dialogs.js";
import { button, h } from "../lib/dom.js";
import { tags } from "../lib/words.js";

/** A field that takes a name a line, typed or pasted from a spreadsheet. */
export function namesField() {
  const input = h("textarea", { rows: 8, required: true, autocomplete: "off" });
  const element = h("label", { class: "field" }, "Names, one a line", input);
  return { element, read: () => input.value.split("\n") };
}

/**
 * @param {ClubEvent} event
 * @param {(amendment: object) => Promise<void>} amend
 */
export function entrantList(event, amend) {
  const add = async () => {
    const { element, read } = namesField();
    await sheet("Add to the list", element, "Add", () => amend({ add: read() }));
  };
  const item = (/** @type {Entrant} */ { name, away }, /** @type {number} */ entrant) => {
    const input = h("input", { value: name, required: true, maxlength: 40 });
    const rename = () => sheet(`Rename ${name}`, h("label", { class: "field" }, "Name", input),
      "Save", () => amend({ rename: { entrant, name: input.value } }));
    const excuse = () => amend({ away: { entrant, away: !away } });
    const quiet = { class: "quiet small" };
    return h("li", { "aria-label": name },
      h("span", { class: away && "muted" }, name, " ", tags([away && "sits out"])),
      button("Rename", rename, quiet),
      button(away ? "Bring back" : "Sit out", excuse, quiet),
    );
  };
  return [h("ul", { class: "entrants" }, event.entrants.map(item)), button("Add names", add)];
}
