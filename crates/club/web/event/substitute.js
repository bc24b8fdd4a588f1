// Who takes over a seat in a game of an event.

import { h, select } from "../lib/dom.js";
import { listedIn } from "./entrants.js";

/**
 * The choice between the same person on another device, an entrant who has no game, and a newcomer.
 * @param {ClubEvent} event
 * @param {string} game
 * @param {Chair} chair
 */
export function substituteField(event, game, { name }) {
  const round = event.rounds.find(({ tables }) => tables.some((table) => table.id === game));
  const free = listedIn(event).filter((it) => !event.teams && !round?.seated.includes(it.entrant));
  const who = select([
    ...(name ? [["same", `${name}, as before`]] : []),
    ...free.map((it) => [String(it.entrant), it.name]),
    ["new", "Somebody else"],
  ], "same");
  const input = h("input", { required: true, maxlength: 40 });
  const newcomer = h("label", { class: "field" }, "Their name", input);
  const note = h("p", {}, event.teams
    ? "The team keeps the game and its result."
    : ["The result goes to the substitute.", name && ` ${name} sits out the coming rounds.`]);
  const element = h("fieldset", { class: "stack" },
    h("label", { class: "field" }, "Who plays", who), newcomer, note);
  const show = () => {
    newcomer.hidden = input.disabled = who.value !== "new";
    note.hidden = who.value === "same";
  };
  who.addEventListener("change", show);
  show();
  /** With no name, the server leaves the person in the seat. */
  const read = () => (who.value === "new" ? input.value : event.entrants[+who.value]?.name ?? "");
  return { element, read };
}
