// CodeMirror, in a module of its own so that it is fetched only when a script is opened.

import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { Compartment, EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

export class CodeEditor {
  readonly #view: EditorView;
  readonly #lock = new Compartment();
  #isShowing = false;

  constructor(parent: Element, source: string, onChange: (source: string) => void) {
    this.#view = new EditorView({
      parent,
      doc: source,
      extensions: [
        basicSetup,
        javascript(),
        oneDark,
        keymap.of([indentWithTab]),
        this.#lock.of([]),
        EditorView.contentAttributes.of({ "aria-label": "Script source" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !this.#isShowing) onChange(state.doc.toString());
        }),
      ],
    });
  }

  /** Takes in a change from outside, such as an undo. */
  show(source: string): void {
    const { state } = this.#view;
    if (state.toText(source).eq(state.doc)) return;
    this.#isShowing = true;
    this.#view.dispatch({ changes: { from: 0, to: state.doc.length, insert: source } });
    this.#isShowing = false;
  }

  /** It keeps its place, its focus and its steps of undo. */
  setLocked(isLocked: boolean): void {
    this.#view.dispatch({ effects: this.#lock.reconfigure(EditorState.readOnly.of(isLocked)) });
  }

  focusLine(line: number): void {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.max(1, Math.min(line, doc.lines))).to;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
