// Writing a rule: errors at their line, a trial game, and offering it to the club.

import { api } from "../lib/api.js";
import { CodeField } from "../lib/code.js";
import { messageOf, sheet, toast } from "../lib/dialogs.js";
import { button, fill, h, linkButton, VERBATIM } from "../lib/dom.js";
import { recall, remember, tableLink } from "../lib/keyring.js";
import { organise } from "../lib/organiser.js";
import { phrase } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { organisersClub, showPage } from "./chrome.js";
import { store } from "./fields.js";

/** The script is checked when typing has paused for this long. */
const PAUSE = 400;
const BLANK = `//! My rule
//!
//! No stone may be played on the edge.

fn define(rule) {
    rule.prefer("size", 9);
}

fn permit(game) {
    game.forbid(game.board.line(1), "it is on the edge");
}
`;

class EditorPage {
  #name = h("input", { ...VERBATIM, maxlength: 40 });
  #code = new CodeField();
  #verdict = h("div", { class: "stack", "aria-live": "polite" });
  #offered = h("div", { class: "row" });
  #stage = new Stage();
  #timer = 0;

  /**
   * @param {Club} club
   * @param {{name: string, text: string}} draft
   * @param {boolean} isOffered
   */
  constructor(club, { name, text }, isOffered) {
    [this.#name.value, this.#code.input.value] = [name, text];
    for (const field of [this.#name, this.#code.input]) {
      field.addEventListener("input", () => this.#edited());
    }
    showPage("Editor", club, h("h1", {}, "Write a rule"), h("div", { class: "split" },
      h("div", { class: "stack" },
        h("label", { class: "field" }, "Name", this.#name),
        this.#code.element,
      ),
      h("aside", { class: "card stack" },
        this.#verdict,
        this.#stage.element,
        h("div", { class: "row" },
          button("Try it", () => this.#try(), { class: "wide" }),
          button("Offer to the club", () => this.#offer(), { class: "primary wide" }),
        ),
        this.#offered,
      ),
    ));
    if (isOffered) this.#showOffered(name);
    void this.#check();
  }

  get #draft() {
    return { name: this.#name.value.trim(), text: this.#code.input.value };
  }

  #edited() {
    remember("draft", JSON.stringify(this.#draft));
    history.replaceState(null, "", "/editor");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#check(), PAUSE);
  }

  async #check() {
    const draft = this.#draft;
    const failed = (/** @type {unknown} */ error) => [{ line: null, message: messageOf(error) }];
    /** @type {Problem[]} */
    const problems = await organise("check", draft).then((reply) => reply.problems, failed);
    /** @type {Preview | null} */
    const preview = await organise("preview", { new: draft.name, draft }).catch(() => null);
    if (JSON.stringify(draft) !== JSON.stringify(this.#draft)) return;
    const item = (/** @type {Problem} */ { line, message }) => {
      const [gist, ...listing] = message.split("\n");
      return h("div", { class: "problem" },
        line !== null && button(`Line ${line}`, () => this.#code.goTo(line), { class: "small" }),
        " ",
        phrase(gist),
        listing.length > 0 && h("pre", {}, listing.join("\n")),
      );
    };
    this.#code.paint(problems.map((problem) => problem.line));
    const fine = !problems.length && h("p", { class: "fine" }, "No problems found");
    fill(this.#verdict, problems.map(item), fine);
    this.#stage.element.hidden = !preview;
    if (preview) this.#stage.show(preview.scene, null);
  }

  async #try() {
    const draft = this.#draft;
    /** @type {Keys} */
    const { id, seats, tokens } = await organise("games", { new: draft.name, draft });
    location.href = tableLink(id, seats.map(({ seat }) => tokens[seat]));
  }

  async #offer() {
    const { name, text } = this.#draft;
    const stored = await store("rule", name || " ", new Blob([text]));
    if (!stored) return;
    toast(`The club can now play \`${stored}\``);
    this.#showOffered(stored);
  }

  /** @param {string} name */
  #showOffered(name) {
    const withdraw = async () => {
      const note = h("p", {}, "Games under way keep it, and the editor keeps its text.");
      if (!(await sheet(`Withdraw “${name}”?`, note, "Withdraw"))) return;
      this.#edited();
      const path = `files/rule/${encodeURIComponent(name)}`;
      await organise(path, undefined, "DELETE");
      fill(this.#offered);
    };
    fill(this.#offered,
      linkButton("Set up a game", `/new?rules=${encodeURIComponent(name)}`, "wide"),
      button("Withdraw", withdraw, { class: "wide" }),
    );
  }
}

export async function editorPage() {
  const club = await organisersClub();
  if (!club) return null;
  const name = new URLSearchParams(location.search).get("rule");
  if (!name) {
    const draft = JSON.parse(recall("draft") ?? "null") ?? { name: "my-rule", text: BLANK };
    return new EditorPage(club, draft, false);
  }
  const { text, stored } = await api(`rules/${encodeURIComponent(name)}`);
  return new EditorPage(club, { name: stored ? name : `my-${name}`, text }, stored);
}
