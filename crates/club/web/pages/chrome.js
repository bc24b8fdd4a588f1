// What the pages share.

import { api } from "../lib/api.js";
import { messageOf } from "../lib/dialogs.js";
import { fill, h, linkButton } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { capitalised, phrase } from "../lib/words.js";

const PLAYERS_PAGES = [
  ["/", "Tables"], ["/jokers", "Jokers"], ["/events", "Events"], ["/rules", "Rules"],
];
const ORGANISERS_PAGES = [
  ["/", "Tables"], ["/overview", "Overview"], ["/console", "Console"], ["/events", "Events"],
  ["/new", "New game"], ["/rules", "Rules"], ["/studio", "Studio"], ["/venue", "Venue"],
];

/** @returns {Promise<Club>} */
export function fetchClub() {
  return api("club", { token: keyring.organiser });
}

export function logo() {
  return h("a", { class: "logo", href: "/", "aria-label": "All tables" },
    h("img", { src: "/web/icon.svg", alt: "" }));
}

/**
 * @param {string} title
 * @param {Club | null} club
 * @param {...Child} content
 */
export function showPage(title, club, ...content) {
  const pages = club?.organiser ? ORGANISERS_PAGES : PLAYERS_PAGES;
  const section = `/${location.pathname.split("/")[1]}`;
  const link = (/** @type {string[]} */ [href, label]) =>
    h("a", { href, "aria-current": href === section && "page" }, label);
  document.title = `${title} · Henka`;
  fill(document.body,
    h("header", { class: "bar" }, logo(), h("b", {}, "Henka"), h("nav", {}, pages.map(link))),
    h("main", { class: "page" }, content),
  );
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "end", inline: "center" });
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), content);
}

export function projectorLink() {
  return h("a", { class: "button", href: "/projector", target: "projector" }, "Projector");
}

/**
 * A warning, if phones cannot follow the club's links.
 * @param {Club} club
 */
export function shutNotice({ url }) {
  return ["127.0.0.1", "localhost"].includes(new URL(url).hostname) && h("p", { class: "problem" },
    phrase("Only this machine can connect. `henka serve --room`, on a Wi-Fi, lets phones in."));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function emptyState(title, text, ...actions) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, phrase(text)), actions);
}

/** The club, if this device is the organiser's. Otherwise the page says so. */
export async function organisersClub() {
  const club = await fetchClub();
  if (club.organiser) return club;
  const how = "Open the organiser's link, which `henka serve link` prints.";
  showPage("Organiser", club, emptyState("This page is the organiser's", how));
  return null;
}

/**
 * Takes the place of a page that could not be made.
 * @param {unknown} error
 */
export function showFailure(error) {
  showPage("Sorry", null, emptyState("This page cannot be shown", capitalised(messageOf(error)),
    linkButton("See the tables", "/", "primary")));
}
