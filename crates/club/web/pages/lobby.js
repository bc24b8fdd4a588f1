// The tables of the club, and the way in.

import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { takeSeat } from "../lib/people.js";
import { qrCode } from "../lib/sharing.js";
import { capitalised, labelled, occupant, phrase } from "../lib/words.js";
import { emptyState, fetchClub, showPage } from "./chrome.js";

const REFRESH = 2_000;

/**
 * @param {Listed} game
 * @param {boolean} isOrganiser
 */
function gameCard(game, isOrganiser) {
  const held = Object.values(keyring.seats(game.id));
  const seat = (/** @type {Chair} */ chair) => {
    const sit = async () => {
      const token = await takeSeat(game.id, chair.seat);
      if (token) location.href = tableLink(game.id, [token]);
    };
    const label = `Sit down as ${labelled(chair.seat)}`;
    return h("li", {},
      h("span", { class: "muted" }, labelled(chair.seat)),
      chair.open && !game.result
        ? button("Sit down", sit, { class: "primary small", "aria-label": label })
        : h("strong", {}, occupant(chair) || (chair.arrived ? "Seated" : "Reserved")),
    );
  };
  const [verb, kind] = held.length ? ["Play", "primary"] : ["Watch", ""];
  const state = game.result ?? (game.moves ? `Move ${game.moves}` : "Not begun");
  return h("article", { class: "card game" },
    h("h3", {}, game.title, game.unlisted && [" ", h("span", { class: "tag" }, "trial")]),
    h("p", { class: "muted" }, capitalised(state)),
    h("ul", {}, game.seats.map(seat)),
    h("div", { class: "row" },
      linkButton(game.result ? "Review" : verb, tableLink(game.id, held), kind),
      isOrganiser && linkButton("Seats", `/games/${game.id}/seats`),
    ),
  );
}

/** @param {Club} club */
function tables({ games, organiser }) {
  const section = (/** @type {string} */ title, /** @type {Listed[]} */ some) => {
    const cards = some.map((game) => gameCard(game, organiser));
    return cards.length > 0 && [h("h2", {}, title), h("div", { class: "cards" }, cards)];
  };
  const isOwn = (/** @type {Listed} */ game) => Object.keys(keyring.seats(game.id)).length > 0;
  const isOpen = (/** @type {Listed} */ game) => game.seats.some((chair) => chair.open);
  const playing = games.filter((game) => !game.result);
  const others = playing.filter((game) => !isOwn(game));
  if (!games.length) {
    const text = organiser ? "Make one, and it appears on every phone." : "They will appear here.";
    return emptyState("No games yet", text);
  }
  return [
    section("Your games", playing.filter(isOwn)),
    section("Open seats", others.filter(isOpen)),
    section("Under way", others.filter((game) => !isOpen(game))),
    section("Finished", games.filter((game) => game.result)),
  ];
}

/** @param {Club} club */
function welcome({ url }) {
  const isShut = ["127.0.0.1", "localhost"].includes(new URL(url).hostname);
  return h("section", { class: "card welcome" },
    qrCode(url, "the club"),
    h("div", {},
      h("h1", {}, "Scan to play"),
      h("p", { class: "address" }, url),
      h("p", { class: "muted" }, isShut
        ? phrase("Only this machine can connect. `henka serve --room` lets phones in.")
        : "Join the same Wi-Fi, scan, and take a seat. No account is needed."),
      linkButton("New game", "/new", "primary"),
    ),
  );
}

export async function lobbyPage() {
  const [club, list] = [await fetchClub(), h("div")];
  const show = (/** @type {Club} */ latest) => refill(list, latest.games, () => tables(latest));
  showPage("Tables", club, club.organiser && welcome(club), list);
  show(club);
  // A refresh that fails is made up for by the next.
  setInterval(() => document.hidden || fetchClub().then(show, () => {}), REFRESH);
}
