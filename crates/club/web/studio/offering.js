// Offering a draft to the club, and what can be done with it then.

import { sheet, toast } from "../lib/dialogs.js";
import { button, h, linkButton } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { store } from "../pages/fields.js";

/** Where a deck and a programme are put to use. @type {Record<string, string>} */
const USES = {
  deck: "Choose it in the Console for wooden boards, or as a game's option “Deck”.",
  programme: "Start it in the Console if it goes by the clock, or choose it as a game's option " +
    "“Programme”.",
};

/** @param {Work} work */
export async function offer({ format, name, text }) {
  const stored = await store(format, name || " ", new Blob([text]));
  if (stored) toast(`The club can now use \`${stored}\``);
}

/** @param {Work} work */
async function withdraw({ format, name }) {
  const note = h("p", {}, "Games under way keep it, and your draft stays.");
  const remove = () => organise(`files/${format}/${encodeURIComponent(name)}`, undefined, "DELETE");
  await sheet(`Withdraw “${name}”?`, note, "Withdraw", remove);
}

/**
 * How a draft stands with the club.
 * @param {Work} work
 * @param {Verdict} verdict
 * @param {() => unknown} refresh
 */
export function standing(work, { offered, game }, refresh) {
  if (!offered) return null;
  if (offered === "another") {
    return h("p", { class: "muted" }, `The club has another version of “${work.name}”. Offer ` +
      "this one to replace it.");
  }
  return [
    h("p", {}, h("b", {}, "The club has this version. "), USES[work.format]),
    linkButton("Set up a game", `/new?rules=${encodeURIComponent(game)}`, "small"),
    work.format !== "rule" && linkButton("Console", "/console", "small"),
    button("Withdraw", () => withdraw(work).then(refresh), { class: "small" }),
  ];
}
