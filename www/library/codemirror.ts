// The npm package's CodeMirror extension.

export { nextcall, nextcallCompletions, nextcallSource } from "../editor/completion.js";
export { nextcallGreyText } from "../editor/grey-text.js";
export type { Source } from "../editor/source.js";
