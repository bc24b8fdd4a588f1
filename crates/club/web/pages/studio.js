// The studio's front page: something new, a draft, or a file from another club.

import { button, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/keyring.js";
import { organise } from "../lib/organiser.js";
import { capitalised, counted, labelled, phrase, tags } from "../lib/words.js";
import { createDraft, Draft } from "../studio/draft.js";
import { loadFile } from "../studio/sharing.js";
import { draftOfRule, KINDS, startDraft } from "../studio/starting.js";
import { timeInWords } from "../studio/versions.js";
import { organisersClub, showPage } from "./chrome.js";
import { fileButton } from "./fields.js";

/** Release 0.1 kept its one draft on the device. It joins the others. */
async function adoptDeviceDraft() {
  const kept = recall("draft");
  if (!kept) return;
  await createDraft({ format: "rule", ...JSON.parse(kept) });
  remember("draft", "");
}

/**
 * @param {DraftEntry} entry
 * @param {() => unknown} refresh
 */
function draftCard({ id, format, name, title, summary, saved, archived }, refresh) {
  const move = async () => {
    const draft = await Draft.open(id);
    draft.change({ archived: !archived });
    await draft.save();
    await refresh();
  };
  return h("li", { class: "card draft" },
    h("a", { href: `/studio/${id}` }, format === "deck" ? labelled(name) : title),
    h("p", { class: "muted" }, phrase(summary)),
    h("div", { class: "row heading" },
      h("small", {}, tags([capitalised(format)]), timeInWords(saved)),
      button(archived ? "Bring back" : "Put away", move, { class: "quiet small" }),
    ),
  );
}

export async function studioPage() {
  const club = await organisersClub();
  if (!club) return;
  const rule = new URLSearchParams(location.search).get("rule");
  if (rule) return location.replace(await draftOfRule(rule));
  await adoptDeviceDraft();
  const list = h("div");
  const refresh = async () => {
    /** @type {{drafts: DraftEntry[]}} */
    const { drafts } = await organise("drafts");
    const [current, archived] = [false, true].map((state) =>
      drafts.filter((it) => it.archived === state).map((it) => draftCard(it, refresh)));
    fill(list,
      current.length > 0 && [h("h2", {}, "Your drafts"), h("ul", { class: "cards" }, current)],
      archived.length > 0 && h("details", {},
        h("summary", {}, `${counted(archived.length, "draft")} put away`),
        h("ul", { class: "cards" }, archived)),
    );
  };
  await refresh();
  const start = (/** @type {import("../studio/starting.js").Kind} */ kind) =>
    button(h("span", {}, h("b", {}, kind.label), h("span", {}, kind.about)),
      () => startDraft(kind), { class: "card rule" });
  showPage("Studio", club,
    h("div", { class: "row heading" },
      h("h1", {}, "What would you like to make?"),
      fileButton("Load a file", (file) => loadFile(file).then(refresh), ".zip, .rhai, .txt"),
    ),
    h("div", { class: "cards kinds" }, KINDS.map(start)),
    list,
  );
}
