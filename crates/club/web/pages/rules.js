// The catalogue.

import { api } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, fill, h, linkButton } from "../lib/dom.js";
import { labelled, phrase, prose } from "../lib/words.js";
import { emptyState, fetchClub, showPage } from "./chrome.js";

/** @param {Rule} rule */
function picture({ name }) {
  const src = `/api/rules/${encodeURIComponent(name)}/picture`;
  const image = h("img", { class: "sample", loading: "lazy", src, alt: "" });
  image.addEventListener("error", () => (image.src = "/web/icon.svg"), { once: true });
  return image;
}

/** @param {Rule} rule */
function caption({ title, summary }) {
  return h("span", {}, h("strong", {}, title), h("span", {}, phrase(summary)));
}

/**
 * The rules in their families. The base rule has none.
 * @param {Rule[]} rules
 * @returns {[string, Rule[]][]}
 */
export function families(rules) {
  const names = [...new Set(rules.map((rule) => rule.family))].filter(Boolean);
  return names.map((name) => [labelled(name), rules.filter((it) => it.family === name)]);
}

/**
 * @param {Rule} rule
 * @param {Club} club
 */
function open(rule, club) {
  const name = encodeURIComponent(rule.name);
  return sheet(rule.title, [
    picture(rule),
    h("p", { class: "lead" }, phrase(rule.summary)),
    club.organiser && h("div", { class: "row" },
      linkButton("Set up a game", `/new?rules=${name}`, "primary"),
      linkButton("Open in the studio", `/studio?rule=${name}`),
    ),
    prose(rule.details),
  ]);
}

export async function rulesPage() {
  /** @type {[Club, {rules: Rule[]}]} */
  const [club, { rules }] = await Promise.all([fetchClub(), api("rules")]);
  const cards = new Map(rules.map((rule) => [rule, button(
    [picture(rule), caption(rule)],
    () => open(rule, club),
    { class: "card rule" },
  )]));
  const [list, filters] = [h("div"), h("div", { class: "segments families", role: "group" })];
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  /** @type {[string, Rule[]][]} */
  const groups = [["All", rules], ...families(rules)];
  let chosen = 0;
  const matches = (/** @type {Rule} */ { name, title, summary }) =>
    `${name} ${title} ${summary}`.toLowerCase().includes(search.value.trim().toLowerCase());
  const show = (group = chosen) => {
    chosen = group;
    fill(filters, groups.map(([label], index) =>
      button(label, () => show(index), { "aria-pressed": String(index === chosen) })));
    const found = groups[chosen][1].filter(matches).map((rule) => cards.get(rule));
    const nothing = !found.length && emptyState("No such rule", "Try another word.");
    fill(list, h("div", { class: "cards" }, found), nothing);
  };
  search.addEventListener("input", () => show());
  show();
  const title = h("h1", {}, `${rules.length} ways to play go`);
  showPage("Rules", club, h("div", { class: "row heading" }, title, search), filters, list);
}
