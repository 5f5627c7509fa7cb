// The code editor. The site's build bundles this with CodeMirror, in a file of its own.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "16px" }, // Any smaller, and a phone zooms in on it.
  "&.cm-focused": { outline: "none" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--well)", color: "var(--soft-ink)", border: "none" },
  ".marked": { background: "var(--bad-wash)", boxShadow: "inset 4px 0 var(--bad)" },
});
const COLOURS = language.HighlightStyle.define([
  { tag: tags.keyword, color: "var(--primary)", fontWeight: "600" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--bad)" },
  { tag: tags.comment, color: "var(--soft-ink)", fontStyle: "italic" },
]);

export class Editor {
  #marking = new Compartment();
  #view;

  /**
   * @param {HTMLElement} frame
   * @param {string} code
   * @param {(code: string) => void} onChange
   */
  constructor(frame, code, onChange) {
    // In a shadow root CodeMirror adds its styles in a way that the page's policy allows.
    const root = frame.attachShadow({ mode: "open" });
    const extensions = [
      this.#marking.of([]),
      THEME,
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      pythonLanguage,
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(COLOURS),
      EditorView.contentAttributes.of({ "aria-label": "bot.py", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(this.code)),
    ];
    this.#view = new EditorView({ doc: code, extensions, root, parent: root });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  set code(insert) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** @param {number | null} [number] The line to mark, from 1. Without one, none is marked. */
  mark(number) {
    const { doc } = this.#view.state;
    const starts = number && number <= doc.lines ? [doc.line(number).from] : [];
    const marks = starts.map((start) => Decoration.line({ class: "marked" }).range(start));
    const marking = this.#marking.reconfigure(EditorView.decorations.of(Decoration.set(marks)));
    const scrolls = starts.map((start) => EditorView.scrollIntoView(start));
    this.#view.dispatch({ effects: [marking, ...scrolls] });
  }

  close() {
    this.#view.destroy();
  }
}
