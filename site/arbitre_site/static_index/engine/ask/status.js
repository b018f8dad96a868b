// Judge the status: do the texts answer?
import { BEFORE_A_NOUN } from "python:arbitre_search.ask.status";
import { FOUND, FOUND_SCORE, GAP, LEAST_KNOWN, LENGTH_POWER, NOT_FOUND } from "python:arbitre_search.weights";
import { isCapitalised } from "../analysis.js";
import { largest } from "../builtins.js";
import { gaps } from "./gaps.js";

const telling = (game) => game.matcher.concepts.filter((concept) => concept.emphasis === 1);
const unknown = (game) => telling(game).filter((concept) => !concept.known);

export const unknownWords = (game) => unknown(game).map((concept) => concept.word.written);
export const bestScore = (game) => largest(game.scores.of.values());

export function namesGame({ index, matcher }) {
  const isNamed = (term) => matcher.query.some((concept) => concept.term === term);
  return index.titleTerms.length && index.titleTerms.every(isNamed);
}

function missingSubjects(game) {
  const followsAnArticle = (place) => BEFORE_A_NOUN.has(game.matcher.query[place - 1].word.form);
  return unknown(game).filter(({ place, word }) => place && (followsAnArticle(place) || isCapitalised(word))).length;
}

export function support(game) {
  const length = Math.max(telling(game).length, 1);
  return bestScore(game) * length ** LENGTH_POWER * Math.max(1 - missingSubjects(game) / length, LEAST_KNOWN);
}

export function judge(game) {
  const borneOut = support(game) * GAP ** gaps(game, telling(game));
  if (borneOut < NOT_FOUND) return "not_found";
  return borneOut >= FOUND && bestScore(game) >= FOUND_SCORE ? "found" : "uncertain";
}
