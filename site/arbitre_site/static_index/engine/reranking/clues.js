// A question's words as clues: what it says of a sentence to hold one of them, or a related word.
import { FULL_IMPACT } from "python:arbitre_kb.index.game_index";
import { CLAUSE_END, LACKING, MIN_CLAUSE_CHARACTERS, MOST_PAIRS } from "python:arbitre_search.reranking.clues";
import {
  ASKED_RELATED, COMMON_WORD, LACKED, MAX_ASKED_RELATED, MIN_RELATED, RELATED, RELATED_TO_A_PAIR, SCENE,
  SENTENCES_A_PASSAGE, SPREAD_SMOOTHING, USUAL_NECESSITY, WORTH_POWER,
} from "python:arbitre_search.weights";
import { baseForms } from "../analysis.js";
import { largest, pairwise, raiseTo, size } from "../builtins.js";
import { rows } from "../lines.js";
import { commonWords, foldedFunctionWords } from "../wordlists.js";

function entryOf(index, word) {
  const [fields] = rows(index.related, word);
  if (!fields) return null;
  if (fields.length === 1) return entryOf(index, fields[0]);
  const targets = Array.from(fields[1].matchAll(/(\d+) (\d+)/g), ([, term, figure]) => [Number(term), figure / 100]);
  return { word, necessity: fields[0] / 100, targets };
}

function lookUp(index, { word: { form, folded } }) {
  const words = foldedFunctionWords.has(folded) ? [form] : [folded, ...baseForms(folded)];
  return words.reduce((entry, word) => entry ?? entryOf(index, word), null);
}

const worth = (index, probability, passages) =>
  Math.log1p((probability * SENTENCES_A_PASSAGE * index.searched) / (passages + SPREAD_SMOOTHING)) ** WORTH_POWER;

function askingClause(text) {
  const starts = Array.from(text.matchAll(CLAUSE_END), (end) => end.index + end[0].length);
  return largest(starts.filter((start) => size(text.slice(start)) >= MIN_CLAUSE_CHARACTERS));
}

function clueOf(index, targets, weight, typed, most = Infinity) {
  const clue = { own: 0, related: new Map(), shares: new Map(), evidence: new Map() };
  for (const [term, probability] of targets.filter(([each]) => !typed.has(each))) {
    const value = Math.min(weight * worth(index, probability, index.spread[term]), most);
    if (value < MIN_RELATED) continue;
    clue.shares.set(term, Math.min(ASKED_RELATED * probability, MAX_ASKED_RELATED));
    clue.related.set(term, value);
    for (const [passage, impact] of index.impactsOf(term)) raiseTo(clue.evidence, passage, impact * (value / FULL_IMPACT));
  }
  return clue;
}

export function isLacked(query, { place }) {
  const before = query.slice(Math.max(place - 2, 0), place).map(({ word }) => word.folded);
  return before.join(" ").search(LACKING) >= 0;
}

export function clues({ index, query, concepts }, text) {
  const [clause, typed] = [askingClause(text), new Set(query.map((concept) => concept.term))];
  const entries = query.map((concept) => (concept.emphasis ? lookUp(index, concept) : null));
  const asked = new Set(query.filter(({ word }) => word.start >= clause).map((concept) => concept.identity));
  const own = concepts.map((concept) => {
    const entry = entries[concept.place];
    let weight = concept.emphasis * (asked.has(concept.identity) ? 1 : SCENE);
    if (commonWords.has(concept.word.folded) || commonWords.has(entry?.word)) weight *= COMMON_WORD;
    if (isLacked(query, concept)) weight *= LACKED;
    const value = weight * worth(index, entry?.necessity || USUAL_NECESSITY, Math.max(concept.spread, 1));
    const clue = clueOf(index, entry?.targets ?? [], weight * RELATED, typed, index.spread[concept.term] ? value : Infinity);
    clue.own = value;
    for (const [passage, value] of concept.evidence) raiseTo(clue.evidence, passage, value * (clue.own / concept.weight));
    return clue;
  });
  const words = query.map(({ word }, place) => entries[place]?.word ?? word.folded);
  const pairs = [...new Set(pairwise(words).map((pair) => pair.join(" ")))].slice(0, MOST_PAIRS);
  const phrases = pairs.map((pair) => entryOf(index, pair)).filter(Boolean);
  return [...own, ...phrases.map(({ targets }) => clueOf(index, targets, RELATED_TO_A_PAIR, typed))];
}
