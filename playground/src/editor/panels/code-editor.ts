// CodeMirror, in a module of its own so that it is fetched only when a script is opened.

import { javascript } from "@codemirror/lang-javascript";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export class CodeEditor {
  readonly #view: EditorView;
  #isShowing = false;

  constructor(
    parent: Element,
    source: string,
    isLocked: boolean,
    onChange: (source: string) => void,
  ) {
    this.#view = new EditorView({
      parent,
      doc: source,
      extensions: [
        basicSetup,
        javascript(),
        oneDark,
        EditorView.editable.of(!isLocked),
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
