// The list of an event's entrants, as the organiser keeps it.

import { sheet } from "../lib/dialogs.js";
import { button, h, VERBATIM } from "../lib/dom.js";
import { tags } from "../lib/words.js";
import { fetchClub } from "../pages/chrome.js";
import { ListField } from "./list.js";

/** @typedef {(amendment: object) => Promise<void>} Amend */

/**
 * Those who are on an event's list, each with the index that is their identity.
 * @param {ClubEvent} event
 */
export function listedIn({ entrants }) {
  return entrants.map((it, entrant) => ({ ...it, entrant })).filter((it) => !it.removed);
}

/**
 * @param {ReturnType<typeof listedIn>[number]} person
 * @param {Amend} amend
 */
function item({ entrant, name, rank, away }, amend) {
  const rename = () => {
    const newName = h("input", { value: name, required: true, maxlength: 40 });
    const newRank = h("input", { ...VERBATIM, value: rank, placeholder: "5k" });
    const fields = [
      h("label", { class: "field" }, "Name", newName),
      h("label", { class: "field" }, "Rank, if any", newRank),
    ];
    return sheet(`Rename ${name}`, fields, "Save", () =>
      amend({ rename: { entrant, name: newName.value, rank: newRank.value } }));
  };
  const remove = () => {
    const note = h("p", {},
      "They leave the list and the standings. Any games of theirs still count for the others, ",
      "and adding the name again brings them back.");
    return sheet(`Remove ${name}?`, note, "Remove", () => amend({ remove: { entrant } }));
  };
  const quiet = { class: "quiet small" };
  return h("li", { "aria-label": name },
    h("span", { class: away && "muted" }, name, " ", tags([rank, away && "sits out"])),
    button("Rename", rename, quiet),
    button(away ? "Bring back" : "Sit out", () => amend({ away: { entrant, away: !away } }), quiet),
    button("×", remove, { ...quiet, "aria-label": "Remove", title: "Remove" }),
  );
}

/**
 * @param {ClubEvent} event
 * @param {Amend} amend
 */
export function entrantList(event, amend) {
  const add = async () => {
    const list = new ListField(await fetchClub(), () => ({ teams: event.teams, event: event.id }));
    await sheet("Add to the list", list.element, "Add", async () =>
      amend({ add: await list.entrants() }));
  };
  const items = listedIn(event).map((person) => item(person, amend));
  return [h("ul", { class: "entrants" }, items), button("Add names", add)];
}
