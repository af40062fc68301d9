// The editing behaviour of every nextcall editor.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Extension, StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { highlighter } from "./highlight.js";
import { theme } from "./theme.js";

export const editing: Extension = [
  java(),
  history(),
  drawSelection(),
  highlightSpecialChars(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  closeBrackets(),
  syntaxHighlighting(highlighter),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
  // What scrolls must take the focus. Not every browser sees to that for the completion list, nor every checker.
  EditorView.updateListener.of(({ view }) => view.dom.querySelector("[role=listbox]")?.setAttribute("tabindex", "0")),
  EditorView.contentAttributes.of({ "aria-label": "Java code", tabindex: "0" }),
  theme,
];

/** For an editor that is the whole page. In someone else's page, Tab moves on and Ctrl+F is the browser's. */
export const wholePage: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  keymap.of([
    { key: "Tab", run: indentMore, shift: indentLess },
    { key: "Mod-f", run: openSearch },
  ]),
];

function openSearch(view: EditorView): boolean {
  void import("./search.js").then(({ openSearchPanel, searchKeymap }) => {
    view.dispatch({ effects: StateEffect.appendConfig.of(keymap.of(searchKeymap)) });
    openSearchPanel(view);
  });
  return true;
}
