// An event's standings, as a table.

import { h } from "../lib/dom.js";

/** @param {number | "void" | null} points */
function written(points) {
  return String(points ?? "").replace(/^0(?=\.5$)/, "").replace(/\.5$/, "½");
}

/** @param {Entrant} entrant */
function person({ name, rank }) {
  return h("th", { scope: "row" }, name, rank && [" ", h("small", {}, rank)]);
}

/**
 * @param {ClubEvent} event
 * @param {{rows?: Standing[], isBrief?: boolean}} [wishes] brief standings leave the rounds out
 */
export function standingsTable(event, { rows = event.standings, isBrief = false } = {}) {
  const rounds = isBrief ? [] : event.rounds.map((_, index) => index);
  const row = (/** @type {Standing} */ standing) => h("tr", {},
    h("td", {}, String(standing.place)),
    person(event.entrants[standing.entrant]),
    rounds.map((round) => h("td", { class: "muted" }, written(standing.rounds[round]))),
    h("td", { class: "points" }, written(standing.points)),
    !isBrief && h("td", { class: "muted" }, written(standing.sos)),
  );
  const head = (/** @type {string} */ label, title = label) => h("th", { title }, label);
  return h("table", { class: "standings", "aria-label": "Standings" },
    h("thead", {}, h("tr", {},
      head("#", "Place"),
      head("Name"),
      rounds.map((round) => head(`R${round + 1}`, `Round ${round + 1}`)),
      head(event.scoring === "wins" ? "Points" : "MP", "Points"),
      !isBrief && head("SOS", "The sum of their opponents' points"),
    )),
    h("tbody", {}, rows.map(row)),
  );
}
