// The text editor. It lives in a shadow root, where the club's policy lets it bring its own styles.

import { h } from "../../lib/dom.js";
import * as cm from "../../vendor/codemirror.js";
import { help } from "./help.js";
import { rhai } from "./rhai.js";

const THEME = cm.EditorView.theme({
  "&": { fontSize: "0.82rem", maxHeight: "var(--editor-height)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { minHeight: "14rem", padding: "0.6rem 0" },
  ".cm-line": { paddingLeft: "8ch", textIndent: "-8ch" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--muted)" },
  ".cm-gutter-lint": { width: "1.1em" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "var(--notice-wash) !important" },
  ".cm-tooltip, .cm-panels": {
    border: "1px solid var(--line)", background: "var(--card)", color: "var(--ink)",
  },
  ".cm-tooltip-hover": { maxWidth: "26rem" },
  ".help p": { margin: "0.4rem 0.6rem" },
  ".tok-comment": { color: "var(--muted)" },
  ".tok-keyword": { color: "var(--accent)" },
  ".tok-string, .tok-number": { color: "var(--literal)" },
});

export class Editor {
  element = h("div", { class: "editor" });
  /** Whether a change comes from the page, and not from the hand. */
  #isShowing = false;
  #view;

  /**
   * @param {Work} work
   * @param {Term[]} terms the script reference
   * @param {(text: string) => void} typed
   */
  constructor({ format, text }, terms, typed) {
    const root = this.element.attachShadow({ mode: "open" });
    const keys = [cm.closeBracketsKeymap, cm.defaultKeymap, cm.searchKeymap, cm.historyKeymap];
    const extensions = [
      THEME, cm.lineNumbers(), cm.lintGutter(), cm.history(), cm.drawSelection(),
      cm.EditorView.lineWrapping,
      cm.keymap.of([...keys.flat(), cm.indentWithTab]),
      cm.EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged && !this.#isShowing) typed(this.#view.state.doc.toString());
      }),
      format === "deck" ? [] : [
        rhai, cm.syntaxHighlighting(cm.classHighlighter), cm.indentUnit.of("    "),
        cm.indentOnInput(), cm.bracketMatching(), cm.closeBrackets(),
      ],
      format === "rule" ? help(terms) : [],
    ];
    this.#view = new cm.EditorView({ doc: text, parent: root, root, extensions });
  }

  /** @param {string} text */
  show(text) {
    const old = this.#view.state.doc.toString();
    if (text === old) return;
    // What is alike at the start stays, so that the editor does not scroll.
    let from = 0;
    while (old[from] === text[from]) from++;
    this.#isShowing = true;
    this.#view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) } });
    this.#isShowing = false;
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const { state } = this.#view;
    const diagnostics = problems.flatMap(({ line, column, message }) => {
      if (!line) return [];
      const { from, to } = this.#line(line);
      const at = Math.min(to, from + (column ?? 1) - 1);
      const range = column ? state.wordAt(at) ?? { from: at, to: at } : { from, to };
      const severity = /** @type {const} */ ("error");
      return [{ from: range.from, to: range.to, severity, message: message.split("\n")[0] }];
    });
    this.#view.dispatch(cm.setDiagnostics(state, diagnostics));
  }

  /** @param {number} line */
  goTo(line) {
    const { from, to } = this.#line(line);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
