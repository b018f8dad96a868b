// A passage's sentences, as spans of code points.
import { NUMBER_ALONE, SENTENCE_END } from "python:arbitre_kb.analysis.tokens";
import { size } from "./builtins.js";

const ONLY_A_NUMBER = new RegExp(`^(?:${NUMBER_ALONE.source})$`, "u");

export function sentences({ text }) {
  const spans = [];
  let start = 0;
  for (const { 0: gap, index, groups: { stop } } of text.matchAll(SENTENCE_END)) {
    const end = index + (stop?.length ?? 0);
    if (stop && ONLY_A_NUMBER.test(text.slice(start, end))) continue;
    if (end > start) spans.push([start, end]);
    start = index + gap.length;
  }
  if (start < text.length) spans.push([start, text.length]);
  return spans.map((span) => span.map((offset) => size(text.slice(0, offset))));
}
