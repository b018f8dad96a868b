// Judge the status: do the texts answer, and is the first passage the one that does?
import { BEFORE_A_NOUN, MIN_PASSAGES, MIN_PROBABILITY } from "python:arbitre_search.ask.status";
import {
  KEYWORDS_FOUND, KEYWORDS_NOT_FOUND, LEAST_KNOWN, LENGTH_POWER, MIN_FOREIGN_SHARE, MIN_VOUCHING_COSINE, NUMBERED,
} from "python:arbitre_search.weights";
import { isCapitalised } from "../analysis.js";
import { largest, sorted, sum } from "../builtins.js";
import { weighed, weightOf } from "../reranking/model.js";
import { gaps } from "./gaps.js";

const contentWords = ({ matcher }) => matcher.concepts.filter((concept) => concept.emphasis === 1);
const unknown = (excerpts) => contentWords(excerpts).filter((concept) => !concept.known);

export const unknownWords = (excerpts) => unknown(excerpts).map((concept) => concept.word.written);

export function namesGame({ index, matcher }) {
  const isNamed = (term) => matcher.query.some((concept) => concept.term === term);
  return index.titleTerms.length && index.titleTerms.every(isNamed);
}

function missingSubjects(excerpts) {
  const { index, matcher, scores } = excerpts;
  const isSubject = ({ place, word }) => place && (BEFORE_A_NOUN.has(matcher.query[place - 1].word.form) || isCapitalised(word));
  const isTranslated = (concept) => scores.ranking?.features.clues[matcher.concepts.indexOf(concept)].related.size;
  const isAsked = (concept) => [...concept.terms.keys()].some((term) => index.asked[term].length);
  return unknown(excerpts).filter((each) => isSubject(each) && !isTranslated(each) && !isAsked(each));
}

export function support(excerpts) {
  const length = Math.max(contentWords(excerpts).length, 1);
  const known = Math.max(1 - missingSubjects(excerpts).length / length, LEAST_KNOWN);
  return excerpts.scores.best() * length ** LENGTH_POWER * known;
}

function signals(excerpts, ranking, passage) {
  const [content, features, subjects] = [contentWords(excerpts), ranking.candidates.get(passage), missingSubjects(excerpts)];
  const joined = sum(excerpts.withNeighbours(passage).map((each) => ranking.probabilities.get(each)));
  const share = Math.min(Math.max(joined, MIN_PROBABILITY), 1 - MIN_PROBABILITY);
  const weights = (concepts) => concepts.map((concept) => concept.weight);
  const held = weights(content.filter(({ evidence }) => evidence.has(passage)));
  const missing = weights(content.filter(({ known, evidence }) => known && !evidence.has(passage)));
  return {
    constant: 1,
    lead: Math.log(share / (1 - share)),
    log_odds: ranking.logOdds.get(passage),
    covered: sum(held) / (sum(weights(content)) || 1),
    rarest_missing: largest(missing) / (largest([...held, ...missing]) || 1),
    title_covered: features.title_covered,
    asked: ranking.features.closest(passage),
    asked_words: features.asked_or_printed,
    unknown: unknown(excerpts).length / Math.max(content.length, 1),
    missing_subjects: Math.min(subjects.length, 2),
    foreign: subjects.length / Math.max(content.length, 1),
    ...gaps(excerpts, passage, content),
    words: Math.log(1 + content.length),
    passages: Math.log(Math.max(excerpts.index.searched, MIN_PASSAGES)),
  };
}

const probability = (model, measured, coverage) => (1 + Math.tanh(weighed(model, measured, coverage) / 2)) / 2;
const isVouchedFor = ({ asked }) => asked >= MIN_VOUCHING_COSINE;
const lacksSomething = (each) => each.missing_subjects || each.lacks_subject || each.lacks_name || each.lacks_quantity;

function judgeKeywords(excerpts) {
  if (support(excerpts) < KEYWORDS_NOT_FOUND) return "not_found";
  return support(excerpts) >= KEYWORDS_FOUND && !unknown(excerpts).length ? "found" : "uncertain";
}

function judgeQuestion(excerpts, ranking) {
  const [[first], [[best]]] = [excerpts.scores.ranked(), sorted(ranking.logOdds, (each) => -each[1])];
  const reaches = (model, measured, status) =>
    probability(model, measured, ranking.coverage) >= weightOf("thresholds", status, ranking.coverage);
  const own = ranking.candidates.has(first) && signals(excerpts, ranking, first);
  if (own && (isVouchedFor(own) || !lacksSomething(own)) && reaches("right", own, "found")) return "found";
  const measured = first === best ? own : signals(excerpts, ranking, best);
  const isOffTopic = measured.foreign >= MIN_FOREIGN_SHARE && !isVouchedFor(measured);
  return isOffTopic || reaches("silent", measured, "not_found") ? "not_found" : "uncertain";
}

export function judge(excerpts) {
  const { scores } = excerpts;
  const isQuestion = scores.ranking?.candidates.size && scores.best() < NUMBERED;
  const status = isQuestion ? judgeQuestion(excerpts, scores.ranking) : judgeKeywords(excerpts);
  return status === "not_found" && scores.rules.size ? "uncertain" : status;
}
