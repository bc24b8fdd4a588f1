// The tables of the club, and the way in.

import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, recall, tableLink } from "../lib/keyring.js";
import { takeSeat } from "../lib/people.js";
import { poll } from "../lib/poll.js";
import { qrCode } from "../lib/sharing.js";
import { labelled, occupant, stateOf, tags } from "../lib/words.js";
import { Banner, watchRoom } from "../room/calls.js";
import { emptyState, fetchClub, projectorLink, showPage, shutNotice } from "./chrome.js";

/**
 * @param {Listed} game
 * @param {boolean} isOrganiser
 */
function gameCard(game, isOrganiser) {
  const held = Object.values(keyring.seats(game.id));
  const seat = (/** @type {Chair} */ chair) => {
    const sit = async () => {
      const token = await takeSeat(game.id, chair);
      if (token) location.href = tableLink(game.id, [token]);
    };
    const label = `Sit down as ${labelled(chair.seat)}`;
    return h("li", {},
      h("span", { class: "muted" }, labelled(chair.seat)),
      chair.open && !game.result
        ? button(chair.name ? `I am ${chair.name}` : "Sit down", sit, {
          class: "primary small", "aria-label": !chair.name && label,
        })
        : h("strong", {}, occupant(chair) || (chair.arrived ? "Seated" : "Reserved")),
    );
  };
  const [verb, kind] = held.length ? ["Play", "primary"] : ["Watch", ""];
  const name = game.unlisted ? "Trial" : `Table ${game.number}`;
  const isInUse = (/** @type {Chair} */ chair) => !chair.official || chair.open || chair.arrived;
  return h("article", { class: "card game", "aria-label": name },
    h("h3", {}, game.title, " ", tags([name])),
    h("p", { class: "muted" }, [game.round, stateOf(game)].filter(Boolean).join(" · ")),
    h("ul", {}, game.seats.filter(isInUse).map(seat)),
    h("div", { class: "row" },
      linkButton(game.result ? "Review" : verb, tableLink(game.id, held), kind),
      isOrganiser && linkButton("Manage", `/games/${game.id}/manage`),
    ),
  );
}

/** @param {Club} club */
function tables({ games, organiser }) {
  const section = (/** @type {string} */ title, /** @type {Listed[]} */ some) => {
    const cards = some.map((game) => gameCard(game, organiser));
    return cards.length > 0 && [h("h2", {}, title), h("div", { class: "cards" }, cards)];
  };
  const isOwn = (/** @type {Listed} */ { id, seats }) =>
    Object.keys(keyring.seats(id)).length > 0 ||
    seats.some((chair) => chair.open && chair.name === recall("name"));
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
function welcome(club) {
  return h("section", { class: "card welcome" },
    qrCode(club.url, "the club"),
    h("div", {},
      h("h1", {}, "Scan to play"),
      h("p", { class: "address" }, club.url),
      shutNotice(club) || h("p", { class: "muted" },
        "Join the same Wi-Fi, scan, and take a seat. ",
        h("a", { href: "/venue" }, "Phones cannot connect?"),
      ),
      h("div", { class: "row" }, linkButton("New game", "/new", "primary"), projectorLink()),
    ),
  );
}

export async function lobbyPage() {
  const [door, banner, list] = [h("div", { class: "stack" }), new Banner(), h("div")];
  // The calls come first, or they would push the buttons from under a finger.
  await watchRoom((room) => banner.show(room));
  await poll(fetchClub, (club) => {
    if (!list.isConnected) showPage("Tables", club, banner.element, door, list);
    refill(door, club.url, () => club.organiser && welcome(club));
    refill(list, club.games, () => tables(club));
  });
}
