// Score the passages of one game: BM25F for all, then a close reading of the best.
import { BEFORE_A_NUMBER, LONGEST_NAME } from "python:arbitre_search.scoring";
import {
  ASKED_KEYWORD, EXACT_FORM, MIN_SCALE, NAMED, NAMES_A_TERM, NEARNESS, NUMBER_CITED, NUMBERED, ODDS_POWER,
  READ_CLOSELY, RERANKED_IN_ASK, RERANKED_IN_SEARCH, SCALE_ASKED, VERBATIM, WINDOW,
} from "python:arbitre_search.weights";
import { QuestionMatches } from "./anticipated.js";
import { largest, range, setDefault, sorted, sum } from "./builtins.js";
import { runsIn } from "./concepts.js";
import { key, rows } from "./lines.js";
import { Ranking } from "./reranking/ranking.js";

export class Scores {
  constructor(of, bm25 = new Map()) {
    Object.assign(this, { of, bm25, terms: new Map(), rules: new Map() });
  }

  get(passage) {
    return this.of.get(passage) ?? 0;
  }

  add(passage, bonus) {
    this.of.set(passage, this.get(passage) + bonus);
  }

  best() {
    return largest(this.of.values());
  }

  ranked() {
    return [...this.of].sort((one, other) => other[1] - one[1] || one[0] - other[0]).map((pair) => pair[0]);
  }
}

function bm25({ concepts, factors, mass }) {
  const total = new Map();
  concepts.forEach(({ evidence }, place) => {
    const scale = factors[place] / mass;
    evidence.forEach((value, passage) => total.set(passage, (total.get(passage) ?? 0) + value * scale));
  });
  return total;
}

function addNames({ index, query, mass }, scores) {
  const [shares, best] = [new Map(), new Map()];
  for (const [run, terms] of runsIn(index.names, query.filter((concept) => concept.weight), LONGEST_NAME)) {
    shares.set(key(terms), Math.min(1, sum(run.map((concept) => concept.weight)) / mass));
  }
  for (const [terms, share] of shares) {
    for (const [kind, place, term, name] of rows(index.names, terms)) {
      const passage = Number(place);
      best.set(passage, Math.max(best.get(passage) ?? 0, NAMED[kind] * share * share));
      if (term && share > NAMES_A_TERM) setDefault(scores.terms, passage, [term, name]);
    }
  }
  for (const [passage, bonus] of best) scores.add(passage, bonus);
}

function addVerbatim({ index, query }, scores) {
  const phrase = query.map((concept) => concept.term);
  if (phrase.includes(null) || phrase.length < 2 || phrase.length > LONGEST_NAME) return;
  for (const passage of index.passagesWith(phrase)) scores.add(passage, VERBATIM);
}

function addQuestions(matcher, scores) {
  scores.asked = new QuestionMatches(matcher, matcher.concepts.map((concept) => concept.terms));
  scores.asked.wordByWord.forEach((shares, place) => {
    if (!matcher.concepts[place].evidence.size) shares.forEach((share, passage) => scores.add(passage, ASKED_KEYWORD * share));
  });
}

function readClosely(matcher, scores) {
  const { sections, streams } = matcher.index;
  for (const passage of scores.ranked().slice(0, READ_CLOSELY)) {
    const window = [passage - 1, passage, passage + 1].filter((each) => sections[each] === sections[passage]);
    let [bonus, held] = [0, 0];
    matcher.concepts.forEach(({ evidence, exact }, place) => {
      bonus += WINDOW * matcher.factors[place] * Math.max(...window.map((each) => evidence.get(each) ?? 0));
      if (!evidence.get(passage)) return;
      held++;
      if (exact.some((word) => streams[passage].includes(word))) bonus += EXACT_FORM * matcher.weights[place];
    });
    if (held > 1) bonus += NEARNESS * matcher.nearness(passage);
    scores.add(passage, bonus / matcher.mass);
  }
}

function addNumbers({ index, query }, scores, allowed) {
  const words = query.map((concept) => concept.word.folded);
  const whole = words.filter((word) => !BEFORE_A_NUMBER.has(word)).join(".");
  for (const number of new Set([whole, ...words.filter((word) => word.includes("."))])) {
    sorted(rows(index.ruleNumbers, number), (row) => Number(row[0])).forEach(([first, last, rule], rank) => {
      setDefault(scores.rules, Number(first), rule);
      range(Number(first), Number(last) + 1).forEach((passage, step) => {
        if (!allowed.has(passage)) return;
        const worth = 1 + 1 / (1 + rank + step);
        if (number === whole) scores.of.set(passage, Math.max(scores.get(passage), NUMBERED * worth));
        else scores.add(passage, NUMBER_CITED * worth);
      });
    });
  }
}

function rerank(matcher, scores, ranking) {
  const { candidates, probabilities, features } = ranking;
  Object.assign(scores, { ranking, asked: features.asked });
  if (!candidates.size) return;
  const closely = (own) => (WINDOW * own.own_words + NEARNESS * own.nearness) / (features.scale * matcher.mass);
  const asKeywords = Array.from(candidates, ([passage, own]) => scores.get(passage) + closely(own) + SCALE_ASKED * own.asked_squared);
  const [top, likeliest] = [Math.max(...asKeywords, scores.best(), MIN_SCALE), largest(probabilities.values())];
  const reranked = Array.from(probabilities, ([passage, value]) => [passage, top * (value / likeliest) ** ODDS_POWER]);
  const below = Math.min(...reranked.map((each) => each[1])) / (top + MIN_SCALE);
  scores.of = new Map([...Array.from(scores.of, ([passage, value]) => [passage, value * below]), ...reranked]);
}

export function score(matcher, allowed, question, thorough) {
  const own = bm25(matcher);
  const scores = new Scores(new Map(own), own);
  addNames(matcher, scores);
  addVerbatim(matcher, scores);
  if (question === null) addQuestions(matcher, scores);
  for (const passage of scores.of.keys()) if (!allowed.has(passage)) scores.of.delete(passage);
  const count = Math.min(RERANKED_IN_ASK, thorough ? Infinity : RERANKED_IN_SEARCH + matcher.concepts.length);
  if (question === null) readClosely(matcher, scores);
  else rerank(matcher, scores, new Ranking(matcher, question, scores.of, allowed, count));
  addNumbers(matcher, scores, allowed);
  return scores;
}
