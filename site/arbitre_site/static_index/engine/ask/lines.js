// A passage's lines, which are its sentences and list items: their keys and their terms.
import { BREAK } from "python:arbitre_kb.index.game_index";
import { HASH_MODULUS, KEY_SEPARATOR } from "python:arbitre_search.ask.lines";
import { range, size, slice } from "../builtins.js";
import { partAt } from "../records.js";
import { foldedFunctionWords, lightWords } from "../wordlists.js";
import { sentences } from "../sentences.js";

export function ownSpans(record) {
  const spans = sentences(record).filter(([start]) => start >= record.body);
  return spans.map(([start, end]) => [end - size(slice(record.text, start, end).replace(/^ +/, "")), end]);
}

function keyOf(record, start, end) {
  let number = 0;
  for (const character of slice(record.text, start, end)) number = (number * 31 + character.codePointAt(0)) % HASH_MODULUS;
  return `${partAt(record, start).rule || record.entry}${KEY_SEPARATOR}${number.toString(16)}`;
}

export const linesOf = (record, shift = 0) =>
  ownSpans(record).map(([start, end]) => ({ start: start + shift, end: end + shift, key: keyOf(record, start, end) }));

export function findLine(excerpts, key) {
  const owner = key.slice(0, Math.max(key.lastIndexOf(KEY_SEPARATOR), 0));
  if (!owner.startsWith(`${excerpts.index.game}/`)) return null;
  for (const passage of [...excerpts.scores.ranked(), ...range(0, excerpts.index.flags.length)]) {
    const record = excerpts.record(passage);
    const holds = owner === record.entry || record.parts.some((part) => part.rule === owner);
    const line = holds && linesOf(record).find((each) => each.key === key);
    if (line) return { passage, line: [line.start, line.end] };
  }
  return null;
}

export function contentTerms(excerpts, passage, within) {
  const [{ index }, record] = [excerpts, excerpts.record(passage)];
  const [start, end] = within ?? [record.body, size(record.text)];
  const wanted = [false, ...sentences(record).map((span) => span[0] < end && start < span[1])];
  const terms = new Set();
  let sentence = 0;
  for (const word of index.streams[passage]) {
    const folded = index.words[word];
    if (word === BREAK) sentence++;
    else if (wanted[sentence] && !foldedFunctionWords.has(folded) && !lightWords.has(folded)) terms.add(index.wordTerms[word]);
  }
  return terms;
}

export const sharedCount = (terms, others) => [...terms].filter((term) => others.has(term)).length;
