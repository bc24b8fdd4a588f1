// The manual's Markdown as elements. Links are shown as their words, and pictures are left out.

import { h } from "../../lib/dom.js";
import { phrase } from "../../lib/words.js";

/** @typedef {{title: string, text: string}} Section */

/** @param {string} text */
function inline(text) {
  const parts = text.replace(/!\[.*?\]\(.*?\)/gs, "")
    .replace(/\[([^[\]`]*|`[^`]*`)\]\(.*?\)/gs, "$1");
  return parts.split(/\*\*(\w[^*]*)\*\*/).map((part, index) =>
    (index % 2 ? h("b", {}, phrase(part)) : phrase(part)));
}

/** @param {string} text */
function table(text) {
  const [head, , ...rows] = text.split("\n").map((row) =>
    row.replaceAll("\\|", "\0").split("|").slice(1, -1).map((it) => it.replaceAll("\0", "|")));
  const cells = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ row) =>
    h("tr", {}, row.map((cell) => h(tag, {}, inline(cell))));
  return h("table", {}, cells("th", head), rows.map((row) => cells("td", row)));
}

/** @param {string} text */
function paragraph(text) {
  if (text.startsWith("|")) return table(text);
  const marker = /^(?:-|\d+\.) /m;
  if (text.search(marker) !== 0) return h("p", {}, inline(text));
  const items = text.split(marker).slice(1).map((item) => h("li", {}, inline(item)));
  return h(text.startsWith("-") ? "ul" : "ol", {}, items);
}

/**
 * A page, cut at each heading.
 * @param {string} page
 * @returns {Section[]}
 */
export function sectionsOf(page) {
  const masked = page.replace(/^```[^]*?^```/gm, (code) => code.replace(/^#/gm, "\0"));
  return masked.split(/^#+ /m).slice(1).map((part) => {
    const [title, ...lines] = part.replaceAll("\0", "#").split("\n");
    return { title, text: lines.join("\n").trim() };
  });
}

/**
 * @param {string} text that of a section
 * @param {(label: string, code: string) => Child} beneath what is to follow a block of code
 */
export function rendered(text, beneath) {
  return text.split(/^```/m).map((part, index) => {
    const [label, code] = [part.split("\n", 1)[0], part.slice(part.indexOf("\n") + 1)];
    if (index % 2) return [h("pre", { tabindex: 0 }, code), beneath(label, code)];
    return part.split(/\n\s*\n/).map((it) => it.trim()).filter(Boolean).map(paragraph);
  });
}
