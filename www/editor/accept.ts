// Puts a suggested call and its imports into the document, as one step of the history.

import { type Completion, pickedCompletion, snippet } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import type { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Call, Edit, Span } from "../engine/types.js";
import { sourceOf } from "./source.js";

/** `replace` is in the document's offsets. */
export function accept(view: EditorView, call: Call, replace: Span, completion: Completion = call): void {
  const importing = view.state.update({ changes: importChange(call.import_edit, sourceOf(view.state).preamble) });
  // The snippet is laid out in the text that has the imports, and then both go in together.
  const dispatch = ({ changes, selection, effects }: Transaction): void => {
    view.dispatch({
      changes: importing.changes.compose(changes),
      selection,
      effects,
      annotations: [pickedCompletion.of(completion), isolateHistory.of("full")],
      userEvent: "input.complete",
      scrollIntoView: true,
    });
  };
  const moved = (offset: number): number => importing.changes.mapPos(offset, 1);
  snippet(template(call.snippet))({ state: importing.state, dispatch }, null, moved(replace.from), moved(replace.to));
}

export function importChange(edit: Edit | undefined, preamble: string): { from: number; insert: string }[] {
  if (!edit) return [];
  // An import that belongs among the hidden ones goes where the reader can see it.
  if (preamble && edit.at <= preamble.length) return [{ from: 0, insert: `${edit.text.trim()}\n` }];
  return [{ from: edit.at - preamble.length, insert: edit.text }];
}

/** From the snippet syntax of the Language Server Protocol to CodeMirror's, with a last stop at the end. */
function template(text: string): string {
  const converted = text.replace(
    /\\([$\\])|\$(\d+)/g,
    (_, literal?: string, stop?: string) => literal ?? `\${${stop}}`,
  );
  return /\$\{0[:}]/.test(converted) ? converted : `${converted}\${0}`;
}
