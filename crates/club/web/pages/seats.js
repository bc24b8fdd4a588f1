// Handing out a game's seats.

import { download } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring, tableLink } from "../lib/keyring.js";
import { copyLink, qrCode } from "../lib/sharing.js";
import { labelled, occupant } from "../lib/words.js";
import { organise, organisersClub, showPage } from "./chrome.js";
import { occupantField } from "./fields.js";

const REFRESH = 2_000;

/** @param {Chair} chair */
function state(chair) {
  if (chair.open) return "Open to anybody";
  return occupant(chair) || (chair.arrived ? "Seated" : "Waiting for its player");
}

/**
 * @param {Keys} keys
 * @param {string} who
 * @param {string} note
 * @param {boolean} isSecret whether the code is folded away, since the room may see the screen
 * @param {Child} [more]
 */
function linkCard({ id, links, tokens }, who, note, isSecret, more) {
  const code = qrCode(links[who], labelled(who));
  return h("article", { class: "card handout", "aria-label": labelled(who) },
    h("h3", {}, labelled(who)),
    h("p", { class: "muted" }, note),
    isSecret ? h("details", {}, h("summary", {}, "Show the code"), code) : code,
    h("div", { class: "row" },
      linkButton("Open", tableLink(id, tokens[who] ? [tokens[who]] : []), "small"),
      button("Copy link", () => copyLink(links[who]), { class: "small" }),
      more,
    ),
  );
}

/** @param {string} id */
export async function seatsPage(id) {
  const club = await organisersClub();
  if (!club) return;
  const [seats, watchers] = [h("div", { class: "cards" }), h("div", { class: "cards" })];
  const actions = h("div", { class: "row" });

  const replace = async (/** @type {string} */ seat) => {
    const { element, read } = occupantField(club, "link");
    const content = [
      h("label", { class: "field" }, "The seat goes to", element),
      h("p", { class: "muted" }, "Its old link stops working. The game goes on where it stands."),
    ];
    if (!(await sheet(`Replace ${labelled(seat)}`, content, "Replace"))) return;
    show(await organise(`games/${id}/seats/${encodeURIComponent(seat)}`, read()));
  };

  const show = (/** @type {Keys} */ keys) => {
    const card = (/** @type {Chair} */ chair) => {
      const more = button("Replace", () => replace(chair.seat), { class: "small" });
      return linkCard(keys, chair.seat, state(chair), chair.arrived, more);
    };
    refill(seats, [keys.seats, keys.tokens], () => keys.seats.map(card));
    refill(watchers, keys.links.referee, () => [
      linkCard(keys, "spectator", "Sees what the public may", false),
      linkCard(keys, "referee", "Sees everything, so keep it from the players", true),
    ]);
    const people = keys.seats.filter((chair) => !chair.bot).map((chair) => keys.tokens[chair.seat]);
    const save = () => download(`games/${id}/record`, `${id}.henka`, keyring.organiser);
    refill(actions, people, () => [
      people.length > 0 && linkButton("Play all seats here", tableLink(id, people)),
      button("Save record", save),
    ]);
  };

  /** @type {Keys} */
  const keys = await organise(`games/${id}`);
  showPage(keys.title, club,
    h("div", { class: "row heading" }, h("h1", {}, keys.title), actions),
    h("h2", {}, "Seats"), seats,
    h("h2", {}, "Watching"), watchers,
  );
  show(keys);
  // A refresh that fails is made up for by the next.
  setInterval(() => document.hidden || organise(`games/${id}`).then(show, () => {}), REFRESH);
}
