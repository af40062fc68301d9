// Java's colours, the same in the editor and in the panels.

import { javaLanguage } from "@codemirror/lang-java";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import type { Highlight } from "../engine/types.js";

export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.standard(tags.typeName), tags.bool, tags.null], class: "java-keyword" },
  { tag: tags.typeName, class: "java-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], class: "java-call" },
  { tag: [tags.string, tags.character], class: "java-string" },
  { tag: tags.number, class: "java-number" },
  { tag: tags.comment, class: "java-comment" },
]);

/** A stretch of code that is drawn one way. */
export interface Run {
  text: string;
  style: string;
  highlight: Highlight | undefined;
}

export function runsOf(code: string, highlights: readonly Highlight[] = []): Run[] {
  const styled: { from: number; to: number; style: string }[] = [];
  highlightTree(javaLanguage.parser.parse(code), highlighter, (from, to, style) => styled.push({ from, to, style }));
  const spans = [...styled, ...highlights.map(({ span }) => span)];
  const isBetweenMarks = (cut: number): boolean => !highlights.some(({ span }) => span.from < cut && cut < span.to);
  const cuts = [...new Set([0, ...spans.flatMap(({ from, to }) => [from, to])])]
    .filter(isBetweenMarks)
    .sort((a, b) => a - b);
  return cuts.map((cut, position) => ({
    text: code.slice(cut, cuts[position + 1]),
    style: styled.find(({ from, to }) => from <= cut && cut < to)?.style ?? "",
    highlight: highlights.find(({ span }) => span.from <= cut && cut < span.to),
  }));
}
