// Java text in colour, with the calls that matter marked.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { runsOf } from "../editor/highlight.js";
import type { Highlight } from "../engine/types.js";

export function Code({ text, highlights }: { text: string; highlights?: Highlight[] }): JSX.Element {
  const runs = useMemo(() => runsOf(text, highlights), [text, highlights]);
  return (
    <code>
      {runs.map(({ text, style, highlight }) =>
        highlight ? (
          <mark class={highlight.next ? "next" : "made"} title={highlight.api}>
            {text}
          </mark>
        ) : (
          <span class={style}>{text}</span>
        ),
      )}
    </code>
  );
}
