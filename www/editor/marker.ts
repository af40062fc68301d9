// Text in which `$0` marks the cursor.

/** Without a marker the cursor is at the end. Line ends become `\n`, as the editor has them. */
export function splitAtCursor(marked: string): { text: string; cursor: number } {
  const text = marked.replace(/\r\n?/g, "\n");
  const cursor = text.search(/\$0(?![\w"])/);
  if (cursor < 0) return { text, cursor: text.length };
  return { text: text.slice(0, cursor) + text.slice(cursor + 2), cursor };
}
