// The part of CodeMirror's search that is used, so that it can be loaded late and alone.

export { openSearchPanel, searchKeymap } from "@codemirror/search";
