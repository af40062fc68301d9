// The completion list: the engine's calls, in the engine's order.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Call } from "../engine/types.js";
import { accept } from "./accept.js";
import { javadocAddress, ownerOf, shortSignature } from "./describe.js";
import { callsAt, type Source, source, sourceOf } from "./source.js";

/** Completes Java from nextcall, in place of the editor's other completions. */
export function nextcall(from: Source): Extension {
  return [nextcallSource(from), list];
}

/** Tells {@link nextcallCompletions} what the document is, and adds nothing else. */
export function nextcallSource(from: Source): Extension {
  return source.of(from);
}

/** What opens the list unasked: a name, `.`, `::` or `new `. On a blank line it would take the Enter key away. */
const OPENS_LIST = /(?:[\p{L}_$][\p{L}\p{N}_$]*|\.|::|\bnew\s+)$/u;

/** The completion source alone, for `autocompletion({ override })` with sources of your own. */
export async function nextcallCompletions(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(OPENS_LIST)) return null;
  context.addEventListener("abort", () => undefined, { onDocChange: true });
  const answer = await callsAt(context.state);
  if (!answer || answer.calls.length + answer.words.length === 0) return null;
  const hidden = sourceOf(context.state).preamble.length;
  const [from, to] = [answer.replace.from - hidden, answer.replace.to - hidden];
  // Enter after a whole keyword or variable is meant as a line break.
  if (!context.explicit && answer.words.includes(context.state.sliceDoc(from, context.pos))) return null;
  const typed = context.state.sliceDoc(from, context.pos).toLowerCase();
  return {
    from,
    to,
    filter: false,
    options: [...answer.words.map((label) => ({ label, type: "variable" })), ...answer.calls.map(toCompletion)],
    getMatch: ({ label }) => {
      const start = typed ? label.toLowerCase().indexOf(typed) : -1;
      return start < 0 ? [] : [start, start + typed.length];
    },
  };
}

function toCompletion(call: Call): Completion {
  return {
    label: call.label,
    detail: shortSignature(call),
    type: `${call.field ? "property" : "method"}${call.deprecated ? " deprecated" : ""}`,
    info: () => information(call),
    apply: (view, completion, from, to) => {
      accept(view, call, { from, to }, completion);
    },
  };
}

function information(call: Call): HTMLElement {
  const box = document.createElement("div");
  const line = (kind: string, text: string): HTMLElement =>
    box.appendChild(Object.assign(document.createElement("div"), { className: `nextcall-${kind}`, textContent: text }));
  line("owner", ownerOf(call.api));
  line("signature", call.signature);
  const others = call.overloads.length;
  if (others) line("owner", `and ${others} more ${others === 1 ? "overload" : "overloads"}`);
  if (call.deprecated) line("warning", "Deprecated");
  if (call.reason) line("note", call.reason);
  if (call.imports.length) line("note", `Imports ${call.imports.join(", ")}`);
  const href = javadocAddress(call);
  if (href) {
    const link = { href, textContent: "Javadoc", target: "_blank", rel: "noreferrer" };
    line("note", "").append(Object.assign(document.createElement("a"), link));
  }
  return box;
}

const list: Extension = [
  autocompletion({
    override: [nextcallCompletions],
    activateOnTypingDelay: 0,
    icons: false,
    optionClass: ({ type }) => (type?.includes("deprecated") ? "nextcall-deprecated" : ""),
  }),
  // Snippets bind Tab with the highest precedence too, and later, so an open list wins.
  Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  EditorView.baseTheme({
    ".nextcall-deprecated .cm-completionLabel": { textDecoration: "line-through" },
    ".nextcall-owner": { fontSize: "90%", overflowWrap: "anywhere" },
    ".nextcall-signature": { fontFamily: "monospace", margin: "2px 0" },
    ".nextcall-note, .nextcall-warning": { marginTop: "6px" },
    ".nextcall-warning": { fontWeight: "bold" },
  }),
];
