// The organiser's page for one game: its links, who sits where, its clocks and its result.

import { substituteField } from "../event/substitute.js";
import { download } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { organise, organiseOnce } from "../lib/organiser.js";
import { poll } from "../lib/poll.js";
import { copyLink, qrCode } from "../lib/sharing.js";
import { labelled, occupant, stateOf } from "../lib/words.js";
import { count, enterResult, rule } from "../table/rulings.js";
import { organisersClub, showPage } from "./chrome.js";
import { occupantField } from "./fields.js";

/**
 * @param {Chair} chair
 * @param {Keys} keys
 */
function state(chair, { called }) {
  if (chair.open) return `Open to ${chair.name || "anybody"}`;
  if (chair.official && called && !chair.arrived && !chair.name) {
    return "Follows the console, and needs nobody";
  }
  return occupant(chair) || (chair.arrived ? "Seated" : "Waiting for its player");
}

/**
 * @param {string} title
 * @param {string} note
 * @param {string} link
 * @param {boolean} isSecret whether the code is folded away, since the room may see the screen
 * @param {Child} [more]
 */
function linkCard(title, note, link, isSecret, more) {
  const [code, { pathname, hash }] = [qrCode(link, title), new URL(link)];
  return h("article", { class: "card handout", "aria-label": title },
    h("h3", {}, title),
    h("p", { class: "muted" }, note),
    isSecret ? h("details", {}, h("summary", {}, "Show the code"), code) : code,
    h("div", { class: "row" },
      linkButton("Open", pathname + hash, "small"),
      button("Copy link", () => copyLink(link), { class: "small" }),
      more,
    ),
  );
}

/** @param {Chair} chair */
function nameField({ name }) {
  const input = h("input", { value: name, maxlength: 40 });
  const element = h("fieldset", {}, h("label", { class: "field" }, "Name, if any", input));
  return { element, read: () => input.value };
}

/**
 * @param {Club} club
 * @param {Keys} keys
 * @param {Chair} chair
 */
async function replace(club, { id, event }, chair) {
  const { element, read } = occupantField(club, "link");
  const person = event && !chair.official
    ? substituteField(await organise(`events/${event}`), id, chair)
    : nameField(chair);
  element.addEventListener("change", () => {
    person.element.hidden = person.element.disabled = Boolean(read().bot);
  });
  const content = [
    h("label", { class: "field" }, "The seat goes to", element),
    person.element,
    h("p", { class: "muted" }, "Its old link stops working. The game goes on where it stands."),
  ];
  const path = `games/${id}/seats/${encodeURIComponent(chair.seat)}`;
  await sheet(`Replace ${labelled(chair.seat)}`, content, "Replace", () =>
    organiseOnce(path, read().bot ? read() : { ...read(), name: person.read() }));
}

/**
 * @param {Keys} keys
 * @param {() => Promise<void>} refresh
 */
function watching(keys, refresh) {
  const { links, gallery } = keys;
  const toggle = button(gallery ? "Stop it" : "Make a link", () =>
    rule(keys, { gallery: !gallery }).then(refresh), { class: "small" });
  const sight = "Sees the true board, and can do nothing";
  return [
    linkCard("Spectator", "Sees what the public may", links.spectator, false),
    gallery
      ? linkCard("Gallery", sight, gallery, true, toggle)
      : h("article", { class: "card handout", "aria-label": "Gallery" },
        h("h3", {}, "Gallery"),
        h("p", { class: "muted" }, sight),
        h("div", { class: "row" }, toggle),
      ),
    linkCard("Referee", "Sees everything, so keep it from the players", links.referee, true),
    linkCard("Referee's desk", "Enters every try of a game on real boards",
      links.referee.replace("#", "/desk#"), true),
  ];
}

/**
 * @param {Keys} keys
 * @param {() => Promise<void>} refresh
 */
function powers(keys, refresh) {
  const { id, seats, tokens, result, timed, paused } = keys;
  const people = seats.filter((chair) => !chair.bot).map((chair) => tokens[chair.seat]);
  return [
    button("Result", () => enterResult(keys).then(refresh)),
    !result && [
      keys.moves > 0 && button("Count", () => count(keys).then(refresh)),
      timed && button(paused ? "Resume the clocks" : "Pause the clocks", () =>
        rule(keys, paused ? "resume" : "pause").then(refresh)),
      people.length > 0 && linkButton("Play all seats here", tableLink(id, people)),
    ],
    button("Save record", () => download(`games/${id}/record`, `${id}.henka`, keyring.organiser)),
  ];
}

/** @param {string} id */
export async function managePage(id) {
  const club = await organisersClub();
  if (!club) return;
  const [seats, watchers] = [h("div", { class: "cards" }), h("div", { class: "cards" })];
  const status = h("p", { class: "muted", role: "status" });
  const actions = h("div", { class: "row" });
  const show = (/** @type {Keys} */ keys) => {
    const title = keys.unlisted ? keys.title : `Table ${keys.number}: ${keys.title}`;
    if (!seats.isConnected) {
      showPage(title, club,
        h("div", { class: "row heading" }, h("div", {}, h("h1", {}, title), status), actions),
        h("h2", {}, "Seats"), seats,
        h("h2", {}, "Watching and refereeing"), watchers,
      );
    }
    const seat = (/** @type {Chair} */ chair) => {
      const isSecret = chair.arrived || chair.official;
      return linkCard(labelled(chair.seat), state(chair, keys), keys.links[chair.seat], isSecret,
        button("Replace", () => replace(club, keys, chair).then(refresh), { class: "small" }));
    };
    status.textContent = [keys.round, stateOf(keys)].filter(Boolean).join(" · ");
    refill(seats, [keys.seats, keys.links], () => keys.seats.map(seat));
    refill(watchers, [keys.links.referee, keys.gallery], () => watching(keys, () => refresh()));
    refill(actions, { ...keys, moves: keys.moves > 0 }, () => powers(keys, () => refresh()));
  };
  const refresh = await poll(() => organise(`games/${id}`), show);
}
