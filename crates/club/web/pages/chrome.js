// What the pages share.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";

/** @returns {Promise<Club>} */
export function fetchClub() {
  return api("club", { token: keyring.organiser });
}

/**
 * A request with the organiser's token.
 * @param {string} path
 * @param {unknown} [body]
 */
export function organise(path, body) {
  return api(path, { token: keyring.organiser, body });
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
  const pages = [["/", "Tables"], ["/rules", "Rules"]];
  if (club?.organiser) pages.push(["/new", "New game"], ["/editor", "Editor"]);
  const link = (/** @type {string[]} */ [href, label]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, label);
  document.title = `${title} · Henka`;
  fill(document.body,
    h("header", { class: "bar" }, logo(), h("b", {}, "Henka"), h("nav", {}, pages.map(link))),
    h("main", { class: "page" }, content),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function emptyState(title, text, ...actions) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, text), actions);
}

/** The club, if this device is the organiser's. Otherwise the page says so. */
export async function organisersClub() {
  const club = await fetchClub();
  if (club.organiser) return club;
  const how = "Open the organiser's link that the server printed when it started.";
  showPage("Organiser", club, emptyState("This page is the organiser's", how));
  return null;
}
