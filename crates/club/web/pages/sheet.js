// A sheet to print and cut up: for each table, the QR code of each seat.

import { button, h } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { qrCode } from "../lib/sharing.js";
import { labelled } from "../lib/words.js";
import { organisersClub, shutNotice, showPage } from "./chrome.js";

/** @param {string[]} games */
export function sheetLink(games) {
  return `/sheet?games=${games.join(",")}`;
}

/** @param {Keys} table */
function slip({ number, title, round, seats, links }) {
  const people = seats.filter((chair) => !chair.official && !chair.bot);
  const code = (/** @type {Chair} */ { seat, name }) => h("figure", {},
    qrCode(links[seat], `table ${number}, ${labelled(seat)}`),
    h("figcaption", {}, h("strong", {}, labelled(seat)), name && h("span", {}, name)),
  );
  return h("article", { class: people.length > 2 ? "slip broad" : "slip" },
    h("h2", {}, `Table ${number}`),
    h("p", {}, [title, round].filter(Boolean).join(" · ")),
    h("div", {}, people.map(code)),
  );
}

export async function sheetPage() {
  const club = await organisersClub();
  if (!club) return;
  const games = new URLSearchParams(location.search).get("games")?.split(",") ?? [];
  /** @type {Keys[]} */
  const tables = await Promise.all(games.map((id) => organise(`games/${encodeURIComponent(id)}`)));
  showPage("QR codes", club,
    h("div", { class: "stack unprinted" },
      h("div", { class: "row heading" },
        h("h1", {}, "QR codes"), button("Print", () => print(), { class: "primary" })),
      h("p", { class: "muted" }, `Each code is the key to its seat, at ${club.url}.`),
      shutNotice(club),
    ),
    h("div", { class: "slips" }, tables.map(slip)),
  );
}
