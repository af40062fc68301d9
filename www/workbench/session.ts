// An editor, and the engine's latest answer for its cursor.

import { indentRange } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { accept } from "../editor/accept.js";
import { nextcall } from "../editor/completion.js";
import { nextcallGreyText } from "../editor/grey-text.js";
import { editing } from "../editor/setup.js";
import { callsAt, type Source, sourceOf } from "../editor/source.js";
import type { CallList } from "../engine/types.js";
import type { SharedEngine } from "./shared.js";

export interface Answer {
  list: CallList;
  /** The editor as it was asked about. */
  state: EditorState;
}

export interface Setup extends Source {
  greyText: boolean;
}

/** The completion list is painted first: it is what the typist is looking at. */
const PANEL_DELAY_MS = 20;

const engineSlot = new Compartment();

export class Session {
  /** In a shadow root CodeMirror needs no `<style>` element, which a strict content security policy would refuse. */
  readonly element = Object.assign(document.createElement("div"), { className: "editor" });
  readonly view = new EditorView({ parent: this.element.attachShadow({ mode: "open" }) });
  readonly answer = signal<Answer | undefined>();
  readonly problem = signal<string | undefined>();
  /** The best call of the last list in this file that had any. */
  lastSuggested: string | undefined;

  constructor(readonly shared: SharedEngine) {}

  createState(text: string, cursor: number, source: Setup, extensions: Extension): EditorState {
    return EditorState.create({
      doc: text,
      selection: { anchor: Math.min(cursor, text.length) },
      extensions: [
        editing,
        extensions,
        engineSlot.of(engineExtension(source)),
        // The list fails with the same error as `refresh`, which shows it.
        EditorView.exceptionSink.of((error) => (this.problem.value = messageOf(error))),
        EditorView.updateListener.of(({ docChanged, selectionSet }) => {
          if (docChanged || selectionSet) void this.refresh();
        }),
      ],
    });
  }

  show(state: EditorState): void {
    this.lastSuggested = undefined;
    this.view.setState(state);
    this.view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { yMargin: 80 }) });
    void this.refresh();
  }

  reconfigure(source: Setup): void {
    this.view.dispatch({ effects: engineSlot.reconfigure(engineExtension(source)) });
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const { state } = this.view;
    try {
      const list = await callsAt(state);
      this.lastSuggested = list?.calls[0]?.api ?? this.lastSuggested;
      if (this.answer.peek()) await new Promise((resume) => setTimeout(resume, PANEL_DELAY_MS));
      if (!list || !this.#isCurrent(state)) return;
      this.answer.value = { list, state };
      this.problem.value = undefined;
    } catch (error) {
      this.answer.value = undefined;
      this.problem.value = messageOf(error);
    }
  }

  /** Accepts a call from the panel. That may be a keystroke behind, so the call is looked up in a current list. */
  async insert(api: string): Promise<void> {
    const { state } = this.view;
    this.view.focus();
    const list = await callsAt(state).catch(() => undefined);
    const call = list?.calls.find((call) => call.api === api);
    if (!list || !call || !this.#isCurrent(state)) return;
    const hidden = sourceOf(state).preamble.length;
    accept(this.view, call, { from: list.replace.from - hidden, to: list.replace.to - hidden });
  }

  /** Puts a token in place of the part of it that is typed. */
  insertToken(token: string): void {
    const { doc, selection } = this.view.state;
    const { head } = selection.main;
    const typed = /[\p{L}\p{N}_$]*$/u.exec(doc.sliceString(doc.lineAt(head).from, head))?.[0] ?? "";
    this.#type(token.startsWith(typed) ? token.slice(typed.length) : token);
  }

  /** Inserts lines, and indents them. */
  insertLines(text: string): void {
    const { head } = this.view.state.selection.main;
    this.#type(text);
    this.view.dispatch({ changes: indentRange(this.view.state, head, head + text.length), userEvent: "input.type" });
  }

  #type(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
    this.view.focus();
  }

  #isCurrent(state: EditorState): boolean {
    const now = this.view.state;
    return now.doc === state.doc && now.selection.main.head === state.selection.main.head;
  }
}

function engineExtension({ greyText, ...source }: Setup): Extension {
  return [nextcall(source), greyText ? nextcallGreyText : []];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
