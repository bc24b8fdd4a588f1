// "What does my rule do?" The server's findings, shown as they come.

import { insist } from "../lib/api.js";
import { messageOf } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { capitalised, phrase } from "../lib/words.js";
import { Stage } from "../table/stage.js";

const POLL_EVERY = 600;
/** The lists that are shown without being asked for. */
const OPEN = ["Warnings", "Secrets"];

/** @param {string} text */
function sentence(text) {
  const [first, ...listing] = text.split("\n");
  return [phrase(first), listing.length > 0 && h("pre", { tabindex: 0 }, listing.join("\n"))];
}

/** @param {Finding["pictures"][0]} picture */
function figure({ caption, scene, barred }) {
  const stage = new Stage();
  stage.show(scene, null);
  stage.boards[0].pointOut({ barred });
  return h("figure", {}, stage.element, h("figcaption", {}, caption));
}

/** @param {Finding["bars"]} bars */
function chart(bars) {
  const max = bars.reduce((sum, [, count]) => sum + count, 0);
  return h("div", { class: "bars" }, bars.map(([label, value]) =>
    h("label", {}, h("span", {}, label), h("meter", { max, value }), String(value))));
}

/** @param {Finding} finding */
function card({ question, tone, answer, details, pictures, bars }) {
  return h("section", { class: `card finding is-${tone}`, "aria-label": question },
    h("h3", {}, question),
    h("div", {}, sentence(answer)),
    pictures.length > 0 && h("div", { class: "pictures" }, pictures.map(figure)),
    bars.length > 0 && chart(bars),
    details.map(([heading, items]) => h("details", { open: OPEN.includes(heading) },
      h("summary", {}, heading),
      h("ul", {}, items.map((item) => h("li", {}, sentence(capitalised(item))))),
    )),
  );
}

export class Study {
  #state = h("p", { class: "muted", "aria-live": "polite" });
  #findings = h("div", { class: "stack" });
  element = h("div", { class: "stack" }, this.#state, this.#findings);
  /** The request that is being answered, or was last. @type {object | null} */
  #request = null;

  get isBegun() {
    return this.#request !== null;
  }

  /** @param {object} request the live board's, whose size and options are used */
  async begin(request) {
    this.#request = request;
    fill(this.#findings);
    this.#state.textContent = "Checking, and letting bots play. This takes up to a minute, and " +
      "you can go on working.";
    try {
      await this.#follow(request, (await organise("studies", request)).number);
    } catch (error) {
      if (this.#request === request) fill(this.#state, phrase(capitalised(messageOf(error))));
    }
  }

  /** Says that the answers are about an earlier version. */
  outdate() {
    if (this.isBegun) this.#state.textContent = "You have made changes since. Ask again for those.";
  }

  /**
   * @param {object} request
   * @param {number} number
   */
  async #follow(request, number) {
    const waiting = this.#state.textContent;
    for (let isDone = false; !isDone;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
      /** @type {{findings: Finding[], done: boolean}} */
      const { findings, done } = await insist(() => organise(`studies/${number}`));
      if (this.#request !== request) return;
      this.#findings.append(...findings.slice(this.#findings.children.length).map(card));
      isDone = done;
    }
    if (this.#state.textContent === waiting) {
      this.#state.textContent = "Done. The games had the live board's size and options.";
    }
  }
}
