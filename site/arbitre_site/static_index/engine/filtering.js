// The passages that a query's operators and type allow.
import { CARD } from "python:arbitre_kb.index.game_index";
import { MOST_READINGS } from "python:arbitre_search.filtering";
import { range } from "./builtins.js";
import { impacts, resolve } from "./concepts.js";
import { correction } from "./lookup.js";

function readings(choices) {
  const extend = (phrases, terms) => phrases.flatMap((phrase) => terms.map((term) => [...phrase, term]));
  return choices.reduce((phrases, terms) => extend(phrases, terms).slice(0, MOST_READINGS), [[]]);
}

function holding(index, words, mend) {
  const certain = (shares) => [...shares.keys()].filter((term) => shares.get(term) === 1);
  const choices = words.map((word) => certain(resolve(index, word)));
  if (words.length > 1) return readings(choices).flatMap((terms) => index.passagesWith(terms));
  const found = mend && !choices[0].length && correction(index, words[0].folded, false);
  if (found) return impacts(index, found.terms).passages.keys();
  return choices[0].flatMap((term) => [...index.impactsOf(term).keys()]);
}

function meeting(index, { kind, words, parts, passages }, among, mend) {
  if (!among.length) return among;
  if (kind === "all") return parts.reduce((left, part) => meeting(index, part, left, mend), among);
  const wanted = kind !== "none";
  const met = new Set(
    passages ?? (words ? holding(index, words, mend) : parts.flatMap((part) => meeting(index, part, among, mend && wanted))),
  );
  return among.filter((passage) => met.has(passage) === wanted);
}

export function allowed(index, condition, type) {
  let passages = range(0, index.searched);
  if (type === "term") passages = range(index.searched, index.flags.length);
  else if (type) passages = passages.filter((each) => Boolean(index.flags[each] & CARD) === (type === "card"));
  return new Set(condition ? meeting(index, condition, passages, true) : passages);
}
