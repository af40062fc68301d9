// Ties an editor's document to a file of a project, and asks about its cursor.

import { type EditorState, Facet } from "@codemirror/state";
import type { Project } from "../engine/engine.js";
import type { CallList, Options, Request } from "../engine/types.js";

/** What an editor's document is to the engine. */
export interface Source {
  project: Project;
  /** The document's path in the project. The default is `Main.java`. */
  path?: string;
  /** Java text that the engine reads before the document, and the editor does not show. */
  preamble?: string;
  options?: Options;
}

export const source = Facet.define<Source, Required<Source> | undefined>({
  combine: ([first]) => first && { path: "Main.java", preamble: "", options: {}, ...first },
});

export function sourceOf(state: EditorState): Required<Source> {
  const value = state.facet(source);
  if (!value) throw new Error("This editor has no nextcall extension.");
  return value;
}

/** Brings the project up to date with the document, and returns the request for its cursor. */
export function requestAt(state: EditorState): Request {
  const { project, path, preamble, options } = sourceOf(state);
  project.setFile(path, preamble + state.doc.toString());
  return { path, cursor: preamble.length + state.selection.main.head, options };
}

const latest = new WeakMap<Project, { key: string; list: Promise<CallList>; asking: AbortController }>();

/**
 * The calls at the cursor, or `undefined` if a later question took this one's place.
 * The completion list and the panels ask about the same keystroke, and share one answer.
 */
export async function callsAt(state: EditorState): Promise<CallList | undefined> {
  const { project } = sourceOf(state);
  const request = requestAt(state);
  const key = JSON.stringify([project.revision, request]);
  let question = latest.get(project);
  if (question?.key !== key) {
    question?.asking.abort();
    const asking = new AbortController();
    latest.set(project, (question = { key, asking, list: project.calls(request, asking.signal) }));
  }
  try {
    return await question.list;
  } catch (error) {
    if (question.asking.signal.aborted) return undefined;
    latest.delete(project);
    throw error;
  }
}
