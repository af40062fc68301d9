// Grey text: the likely rest of the line, after the cursor. Tab accepts it while it is in sight.

import { completionStatus } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { type EditorState, type Extension, Prec, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import type { RestOfLine } from "../engine/types.js";
import { importChange } from "./accept.js";
import { callsAt, requestAt, sourceOf } from "./source.js";

const setOffer = StateEffect.define<RestOfLine | undefined>();

const offer = StateField.define<RestOfLine | undefined>({
  create: () => undefined,
  update(current, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(setOffer));
    if (effect) return effect.value;
    return transaction.docChanged || transaction.selection ? current && untyped(current, transaction) : current;
  },
});

/** What is left of an offer after the user has typed its start. */
function untyped(rest: RestOfLine, { startState, newDoc, newSelection }: Transaction): RestOfLine | undefined {
  const typed = newDoc.sliceString(startState.selection.main.head, newSelection.main.head);
  const isTyping = typed.length > 0 && newDoc.length === startState.doc.length + typed.length;
  return isTyping && rest.text.startsWith(typed) && rest.text !== typed
    ? { ...rest, text: rest.text.slice(typed.length) }
    : undefined;
}

/** An open list has the Tab key, so there is no grey text beside it. */
function visible(state: EditorState): RestOfLine | undefined {
  return completionStatus(state) === "active" ? undefined : state.field(offer);
}

class Grey extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Grey): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    const span = Object.assign(document.createElement("span"), { className: "nextcall-grey", ariaHidden: "true" });
    span.dataset.text = this.text;
    return span;
  }
}

class Asker {
  #asking = new AbortController();

  constructor(readonly view: EditorView) {
    this.#ask();
  }

  update({ docChanged, selectionSet }: ViewUpdate): void {
    if (docChanged || selectionSet) this.#ask();
  }

  destroy(): void {
    this.#asking.abort();
  }

  #ask(): void {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const { view } = this;
    find(view.state, signal).then(
      (found) => {
        if (!found || signal.aborted) return;
        const spoken = completionStatus(view.state) ? [] : EditorView.announce.of(`Tab adds ${found.text}`);
        view.dispatch({ effects: [setOffer.of(found), spoken].flat() });
      },
      // Nobody asked for grey text, so its absence is no error. The list and the panel of tokens name their own.
      () => undefined,
    );
  }
}

async function find(state: EditorState, signal: AbortSignal): Promise<RestOfLine | undefined> {
  // The calls come first, and so does all that they need from the network.
  const list = await callsAt(state);
  const { empty, head } = state.selection.main;
  if (!list || signal.aborted || !empty || state.sliceDoc(head, state.doc.lineAt(head).to).trim()) return undefined;
  const rest = await sourceOf(state).project.greyText(requestAt(state), signal);
  return rest.text ? rest : undefined;
}

function accept(view: EditorView): boolean {
  const { state } = view;
  const shown = visible(state);
  if (!shown) return false;
  const { head } = state.selection.main;
  const imports = importChange(shown.import_edit, sourceOf(state).preamble);
  const changes = state.changes([...imports, { from: head, insert: shown.text }]);
  view.dispatch({
    changes,
    selection: { anchor: changes.mapPos(head, 1) },
    effects: setOffer.of(undefined),
    annotations: isolateHistory.of("full"),
    userEvent: "input.complete",
    scrollIntoView: true,
  });
  return true;
}

/** It leaves the key unclaimed, as Escape also lets the next Tab out of the editor. */
function dismiss(view: EditorView): boolean {
  if (visible(view.state)) view.dispatch({ effects: setOffer.of(undefined) });
  return false;
}

/** Shows grey text in an editor that has {@link nextcall} or {@link nextcallSource}. It loads the token model. */
export const nextcallGreyText: Extension = [
  offer,
  ViewPlugin.fromClass(Asker),
  EditorView.decorations.of(({ state }) => {
    const shown = visible(state);
    const widget = shown && Decoration.widget({ widget: new Grey(shown.text), side: 1 });
    return Decoration.set(widget ? widget.range(state.selection.main.head) : []);
  }),
  Prec.highest(
    keymap.of([
      { key: "Tab", run: accept },
      { key: "Escape", run: dismiss },
    ]),
  ),
  // As generated content it is no part of the text for copying, searching or an input method.
  EditorView.baseTheme({
    ".nextcall-grey::after": { content: "attr(data-text)", color: "var(--muted, gray)", fontStyle: "italic" },
  }),
];
