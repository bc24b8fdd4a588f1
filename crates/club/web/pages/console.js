// The caller's console.

import { api } from "../lib/api.js";
import { button, fill, h, linkButton, refill, select } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { handOver, organise, organiseOnce } from "../lib/organiser.js";
import { answerList } from "../room/answers.js";
import { callLine, watchRoom } from "../room/calls.js";
import { DecreeForm } from "../room/decreeing.js";
import { ProgrammePanel } from "../room/programme.js";
import { card, organisersClub, projectorLink, showPage } from "./chrome.js";
import { upload } from "./fields.js";

/**
 * @param {Call} call
 * @param {() => Promise<void>} refresh
 */
function standingCall(call, refresh) {
  const end = () =>
    organiseOnce(`room/calls/${call.number}`, undefined, "DELETE").then(refresh);
  return h("article", { class: "standing", "aria-label": call.title },
    callLine(call),
    answerList(call),
    button("End it", end, { class: "small" }),
  );
}

/**
 * The choice of what is drawn or rolled at wooden boards.
 * @param {"deck" | "die"} kind
 * @param {string} label
 * @param {string[]} names
 * @param {string} chosen
 */
function pileField(kind, label, names, chosen) {
  const row = h("div", { class: "row entry" });
  const use = (/** @type {string} */ name) =>
    organise("room", { [kind]: name }).then(() => show(name));
  const show = (/** @type {string} */ name) => {
    const choices = [...new Set([...names, name])].map((it) => [it, it]);
    const choice = select(choices, name, { id: kind, onchange: () => use(choice.value) });
    fill(row, choice, upload("deck", use));
  };
  show(chosen);
  return h("div", { class: "field" }, h("label", { for: kind }, label), row);
}

export async function consolePage() {
  const club = await organisersClub();
  if (!club) return;
  /** @type {[{rules: Rule[]}, Choices]} */
  const [{ rules }, choices] = await Promise.all([api("rules"), organise("room/choices")]);
  const [calls, piles] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const decree = new DecreeForm(rules, () => refresh());
  const programme = new ProgrammePanel(choices.programmes, () => refresh());
  const show = (/** @type {Room} */ room) => {
    refill(calls, room.calls, () => (room.calls.length
      ? room.calls.map((call) => standingCall(call, () => refresh())).reverse()
      : h("p", { class: "muted" }, "Nothing is decreed.")));
    decree.showTables(room.tables);
    programme.show(room.programme);
    refill(piles, room.piles, () => [
      pileField("deck", "Deck", choices.decks, room.piles[0]),
      pileField("die", "Die", choices.decks, room.piles[1]),
      linkButton("Draw and roll here", "/jokers"),
    ]);
  };
  const refresh = await watchRoom(show, { token: keyring.organiser, tables: true, every: 1_000 });
  const onPhone = button("On my phone", () => handOver(`${club.url}/console`));
  showPage("Console", club,
    h("div", { class: "row heading" },
      h("h1", {}, "Console"), h("div", { class: "row roomy" }, onPhone, projectorLink())),
    h("div", { class: "split" },
      h("div", { class: "stack" }, card("Calls", calls), card("New call", decree.element)),
      h("div", { class: "stack" },
        card("Programme", programme.element),
        card("Jokers at wooden boards", piles),
      ),
    ),
  );
}
