// The editor's look. Its colours are the variables of `tokens.css`, so it follows the theme with no reconfiguration.

import { EditorView } from "@codemirror/view";

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--paper)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "12px 0" },
  ".cm-line": { padding: "0 14px" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)", marginLeft: "-1px" },
  ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--paper)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 2px 0 14px" },
  ".cm-activeLine": { backgroundColor: "var(--wash)" },
  ".cm-activeLineGutter": { color: "var(--text)", backgroundColor: "var(--wash)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "transparent", outline: "1px solid var(--edge)" },
  ".cm-snippetField": { backgroundColor: "transparent", boxShadow: "0 1px 0 var(--accent)" },
  ".cm-snippetFieldPosition": { borderColor: "var(--accent)" },

  ".cm-tooltip": {
    color: "var(--text)",
    backgroundColor: "var(--raised)",
    border: "1px solid var(--line)",
    borderRadius: "8px",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    fontFamily: "var(--mono)",
    fontSize: "13px",
    maxHeight: "216px",
    maxWidth: "min(420px, 92vw)",
    padding: "4px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "var(--row-padding) 8px", borderRadius: "5px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    color: "var(--text)",
    backgroundColor: "var(--accent-wash)",
  },
  ".cm-completionLabel": { fontWeight: "600" },
  ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal", margin: "0" },
  ".cm-tooltip.cm-completionInfo": { font: "13px/1.45 var(--sans)", padding: "10px 12px", width: "330px" },
  ".cm-completionInfo.cm-completionInfo-right": { margin: "-6px 0 0 4px" },
  ".cm-completionInfo.cm-completionInfo-left": { margin: "-6px 4px 0 0" },
  // Where it has no room beside the list, it would cover the list. The panel says the same.
  ".cm-completionInfo-right-narrow, .cm-completionInfo-left-narrow": { display: "none" },
  ".cm-completionInfo a": { color: "var(--accent)" },
  ".nextcall-owner": { color: "var(--muted)" },
  ".nextcall-signature": { fontFamily: "var(--mono)" },
  ".nextcall-warning": { color: "var(--danger)" },

  ".cm-panels": { color: "var(--text)", backgroundColor: "var(--ground)", font: "16px var(--sans)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-button, .cm-textfield": {
    color: "inherit",
    background: "var(--paper)",
    border: "1px solid var(--edge)",
    borderRadius: "5px",
  },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-searchMatch": { backgroundColor: "var(--made)" },

  ".java-keyword": { color: "var(--keyword)" },
  ".java-type": { color: "var(--type)" },
  ".java-call": { color: "var(--call)" },
  ".java-string": { color: "var(--string)" },
  ".java-number": { color: "var(--number)" },
  ".java-comment": { color: "var(--muted)" },
});
