// The CodeMirror box. It leaves Tab alone, so that the keyboard can always move on.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { shedLanguage } from "./editor-language.js";

export function mountView(parent, { onChange, onPlay }) {
  const keys = [
    { key: "Mod-Enter", run: () => (onPlay(), true) },
    { key: "F8", run: nextDiagnostic },
  ];
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    bracketMatching(),
    highlightActiveLine(),
    highlightSpecialChars(),
    shedLanguage,
    keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Rule file" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
  ];
  const view = new EditorView({ parent });
  const inside = (offset) => Math.min(offset, view.state.doc.length);

  return {
    text: () => view.state.doc.toString(),
    /** Starts afresh, so that undo cannot carry one draft's text into another. */
    load: (doc) => view.setState(EditorState.create({ doc, extensions })),
    underline(findings) {
      const marks = findings.map(({ from, to, severity, message, help }) => ({
        from: inside(from),
        to: inside(to),
        severity: severity === "note" ? "info" : severity,
        message: `${message} ${help}`.trim(),
      }));
      view.dispatch(setDiagnostics(view.state, marks));
    },
    append(block) {
      const { doc } = view.state;
      const insert = `${doc.toString().endsWith("\n") ? "" : "\n"}\n${block}\n`;
      const anchor = doc.length + insert.length;
      view.dispatch({ changes: { from: doc.length, insert }, selection: { anchor }, scrollIntoView: true });
    },
    /** Replaces only the stretch that differs, so the cursor stays. It can be undone. */
    change(text) {
      const old = view.state.doc.toString();
      let [from, to, end] = [0, old.length, text.length];
      while (from < Math.min(to, end) && old[from] === text[from]) from++;
      while (from < Math.min(to, end) && old[to - 1] === text[end - 1]) [to, end] = [to - 1, end - 1];
      view.dispatch({ changes: { from, to, insert: text.slice(from, end) } });
    },
    goTo(offset) {
      view.dispatch({ selection: { anchor: inside(offset) }, scrollIntoView: true });
      view.focus();
    },
  };
}
