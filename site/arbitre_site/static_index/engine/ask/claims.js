// A dispute, to what each side claims.
import { FEWEST_WORDS, MOST_CLAIMS, TURN } from "python:arbitre_search.ask.claims";
import { pairwise } from "../builtins.js";

const contentWords = (clause) => clause.filter((concept) => concept.emphasis === 1 && concept.evidence.size).length;

function claim(text, clause) {
  const [first, last] = [clause[0].word, clause.at(-1).word];
  const concepts = clause.filter((concept) => concept.weight);
  return { text: text.slice(first.start, last.start + last.written.length), concepts };
}

export function claims(text, concepts) {
  const turns = Array.from(text.matchAll(TURN), (turn) => turn.index);
  const found = [];
  for (const [start, end] of pairwise([0, ...turns, text.length])) {
    const [clause, last] = [concepts.filter(({ word }) => start <= word.start && word.start < end), found.at(-1)];
    const joins = last && (found.length === MOST_CLAIMS || Math.min(contentWords(clause), contentWords(last)) < FEWEST_WORDS);
    if (joins) last.push(...clause);
    else found.push(clause);
  }
  return found.length > 1 ? found.map((clause) => claim(text, clause)) : [];
}
