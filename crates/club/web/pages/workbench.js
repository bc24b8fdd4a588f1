// A draft's page: its form or the manual, its text, and the live board.

import { api } from "../lib/api.js";
import { messageOf, toast } from "../lib/dialogs.js";
import { button, fill, h, REPEATS, VERBATIM } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { capitalised, phrase } from "../lib/words.js";
import { Editor } from "../studio/code/editor.js";
import { Guide } from "../studio/code/guide.js";
import { withRecipe } from "../studio/code/recipes.js";
import { segments } from "../studio/controls.js";
import { Draft } from "../studio/draft.js";
import { openForm } from "../studio/forms.js";
import { stepInWords } from "../studio/live/account.js";
import { LiveBoard } from "../studio/live/board.js";
import { offer, standing } from "../studio/offering.js";
import { print } from "../studio/printing.js";
import { shareDraft } from "../studio/sharing.js";
import { nameFor } from "../studio/starting.js";
import { Study } from "../studio/study.js";
import { joined, renamed, scenariosOf, testList } from "../studio/tests.js";
import { chooseVersion } from "../studio/versions.js";
import { organisersClub, showPage } from "./chrome.js";

/** @typedef {"form" | "guide" | "study"} Tab */

/** The draft is judged and played when typing has paused for this long. */
const PAUSE = 300;
const BY_HAND = "This was written or changed by hand, so no form can hold it. Go on in the " +
  "script, with the Guide for help. Undo and Versions bring back what a form wrote.";

class Workbench {
  #name = h("input", { ...VERBATIM, maxlength: 40 });
  #saved = h("small", { role: "status" }, "Saved");
  #undo = button("Undo", () => this.#replace(() => this.#draft.undo()), REPEATS);
  #tabs = h("div");
  #form = h("div");
  #pane = h("div");
  #verdict = h("div", { class: "stack verdict", "aria-live": "polite" });
  #standing = h("div", { class: "row offered" });
  #tests = h("div");
  #study = new Study();
  #timer = 0;
  #draft;
  #editor;
  #guide;
  #live;

  /**
   * @param {Club} club
   * @param {Draft} draft
   * @param {Rule[]} rules
   * @param {Term[]} terms
   */
  constructor(club, draft, rules, terms) {
    const { format } = draft.work;
    const insert = (/** @type {string} */ recipe) =>
      this.#replace(() => draft.change({ text: withRecipe(draft.work.text, recipe) }));
    this.#draft = draft;
    this.#editor = new Editor(draft.work, terms, (text) => {
      this.#write(text);
      this.#openForm();
    });
    this.#guide = format === "rule" ? new Guide("cookbook", insert) : new Guide("jokergo", null);
    this.#live = new LiveBoard(draft.id, () => draft.work, {
      rules, show: (problem) => this.#problem(problem, "note"), keep: () => this.#keep(),
    });
    draft.onstate = (state) => (this.#saved.textContent = state);
    this.#name.addEventListener("change", () => this.#rename());
    showPage(draft.work.name, club,
      h("h1", { class: "unseen" }, `A ${format} in the studio`),
      h("div", { class: "row toolbar" },
        h("label", { class: "row entry" }, "Name", this.#name), this.#saved,
        this.#undo,
        button("Versions", () => this.#restore()),
        button("Save as a file", () => shareDraft(draft)),
        format !== "programme" && button("Print", () => print(this.#live.trial.request)),
        button(`What does my ${format} do?`, () => this.#ask()),
        button("Offer to the club", () => offer(draft.work).then(() => this.#judge()),
          { class: "primary" }),
      ),
      this.#standing,
      h("div", { class: "bench" },
        h("div", { class: "stack making" }, this.#tabs, this.#pane),
        h("div", { class: "stack text" },
          h("h2", {}, format === "deck" ? "The file" : "The script"),
          this.#editor.element,
          this.#tests,
        ),
        h("div", { class: "stack trying" }, this.#verdict, this.#live.element),
      ),
    );
    document.querySelector("main")?.classList.add("studio");
    this.#showTab(this.#replace(() => {}) ? "form" : "guide");
  }

  /** @param {Tab} tab */
  #showTab(tab) {
    /** @type {[Tab, string][]} */
    const tabs = [["form", "Form"], ["guide", "Guide"]];
    if (this.#study.isBegun) tabs.push(["study", "Answers"]);
    const show = (/** @type {Tab} */ it) => fill(this.#pane,
      { form: this.#form, guide: this.#guide.element, study: this.#study.element }[it]);
    fill(this.#tabs, segments("What is shown beside the script", tabs, tab, show));
    show(tab);
  }

  /** Says whether there is a form for the text. */
  #openForm() {
    const form = openForm(this.#draft.work, (text) => {
      this.#editor.show(text);
      this.#write(text, document.activeElement instanceof HTMLInputElement);
    });
    fill(this.#form, form ?? h("p", { class: "card muted" }, BY_HAND));
    return form !== null;
  }

  /** @param {string} text */
  #write(text, isTyped = true) {
    if (text === this.#draft.work.text) return;
    this.#draft.change({ text }, isTyped);
    this.#study.outdate();
    this.#changed();
  }

  /**
   * Changes the draft from outside its form and its editor, and says whether it has a form then.
   * @param {() => void} change
   */
  #replace(change) {
    change();
    this.#name.value = this.#draft.work.name;
    this.#editor.show(this.#draft.work.text);
    this.#study.outdate();
    this.#changed();
    return this.#openForm();
  }

  #changed() {
    this.#undo.disabled = !this.#draft.canUndo;
    this.#verdict.setAttribute("aria-busy", "true");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#judge(), PAUSE);
  }

  async #judge() {
    const { work } = this.#draft;
    const failed = (/** @type {unknown} */ error) =>
      ({ problems: [{ line: null, message: messageOf(error) }], tests: [] });
    /** @type {[Verdict, void]} */
    const [verdict] =
      await Promise.all([organise("check", work).catch(failed), this.#live.trial.replay()]);
    if (work !== this.#draft.work) return;
    const { problems, tests } = verdict;
    const isFailing = tests.some((test) => test.failure);
    this.#editor.mark(problems);
    this.#verdict.removeAttribute("aria-busy");
    fill(this.#verdict,
      problems.map((problem) => this.#problem(problem, "problem")),
      !problems.length && (isFailing
        ? h("p", { class: "problem" }, "It runs, but a test under the script fails.")
        : h("p", { class: "fine" }, "It runs. Try it on the board.")),
    );
    fill(this.#tests, testList(tests, work.tests, (text) => this.#setTests(text)));
    fill(this.#standing, standing(work, verdict, () => this.#judge()));
  }

  /**
   * @param {Problem} problem
   * @param {string} kind
   */
  #problem({ line, message }, kind) {
    const [gist, ...listing] = message.replace(/^\S+:\d+(:\d+)?: /, "").split("\n");
    const place = line === null
      ? listing.length > 0 && h("pre", { tabindex: 0 }, listing.join("\n"))
      : button(`Line ${line}`, () => this.#editor.goTo(line), { class: "link" });
    return h("div", { class: kind }, phrase(capitalised(gist)), " ", place);
  }

  /** @param {string} tests */
  #setTests(tests) {
    this.#draft.change({ tests });
    this.#changed();
  }

  async #keep() {
    const { trial } = this.#live;
    const last = trial.steps.at(-1);
    const outcome = trial.report?.refusals.at(-1) ? "is refused" : "leads to this position";
    const name = last ? `${stepInWords(last)} ${outcome}` : "The game starts like this";
    const { scenario } = await trial.ask(`scenario?name=${encodeURIComponent(name)}`);
    this.#setTests(joined([...scenariosOf(this.#draft.work.tests), scenario]));
    toast("Kept. It is run again whenever you change anything");
  }

  #rename() {
    const { name: old, tests } = this.#draft.work;
    const name = nameFor(this.#name.value) || old;
    this.#replace(() => this.#draft.change({ name, tests: renamed(tests, old, name) }));
  }

  async #restore() {
    await this.#draft.save();
    const work = await chooseVersion(this.#draft.id);
    if (work) this.#replace(() => this.#draft.change({ ...work, archived: false }));
  }

  #ask() {
    void this.#study.begin({ ...this.#live.trial.request, steps: [] });
    this.#showTab("study");
  }
}

/** @param {string} id */
export async function workbenchPage(id) {
  const club = await organisersClub();
  if (!club) return null;
  const [draft, { rules }, { terms }] =
    await Promise.all([Draft.open(id), api("rules"), organise("glossary")]);
  return new Workbench(club, draft, rules, terms);
}
