// The club's events, and making one.

import { dayOf } from "../event/dates.js";
import { ListField } from "../event/list.js";
import { form, h, once, select } from "../lib/dom.js";
import { organiseOnce } from "../lib/organiser.js";
import { counted } from "../lib/words.js";
import { card, emptyState, fetchClub, showPage } from "./chrome.js";

const KINDS = [
  ["", "Players: each has a seat, and partners change"],
  ["teams", "Teams: each fills a side, named like Ada & Ben"],
];
const SCORINGS = [
  ["wins", "Wins: winners meet winners"],
  ["matchpoints", "Matchpoints: all tables play the same position"],
];

/** @param {Club} club */
function planForm(club) {
  const name = h("input", { required: true, maxlength: 40, placeholder: "Friday evening" });
  const [kind, scoring] = [select(KINDS, ""), select(SCORINGS, "wins")];
  const list = new ListField(club, () => ({ teams: Boolean(kind.value) }));
  kind.addEventListener("change", () => list.refresh());
  const submit = h("button", { class: "primary" }, "Create the event");
  const plan = async () => {
    const entrants = await list.entrants();
    const { id } = await organiseOnce("events", {
      name: name.value, entrants, teams: Boolean(kind.value), scoring: scoring.value,
    });
    location.href = `/events/${id}`;
  };
  return form(() => once(submit, plan), { class: "stack" },
    h("label", { class: "field" }, "Name of the event", name),
    h("label", { class: "field" }, "The names are of", kind),
    list.element,
    h("label", { class: "field" }, "Scoring", scoring),
    submit,
  );
}

export async function eventsPage() {
  const club = await fetchClub();
  const links = club.events.map(({ id, name, date, entrants, rounds }) =>
    h("a", { class: "card event", href: `/events/${id}` },
      h("h3", {}, name),
      h("p", {}, dayOf(date)),
      h("p", { class: "muted" }, `${counted(entrants, "entrant")}, ${counted(rounds, "round")}`),
    ));
  const none = emptyState("No events yet", "An event pairs rounds, and keeps the standings.");
  const list = h("div", { class: "stack" }, links.length ? links : none);
  showPage("Events", club, h("h1", {}, "Events"),
    club.organiser ? h("div", { class: "split" }, list, card("New event", planForm(club))) : list);
}
