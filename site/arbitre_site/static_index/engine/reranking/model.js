// The fitted weights.
import { fitted, FULL_COVERAGE } from "python:arbitre_search.reranking.model";
import { sum } from "../builtins.js";

export const coverage = ({ questionPassages, searched }) =>
  Math.min(1, new Set(questionPassages).size / (FULL_COVERAGE * Math.max(searched, 1)));

export function weightOf(model, name, covered) {
  const [without, withThem] = fitted[model][name] ?? [0, 0];
  return without + covered * (withThem - without);
}

export const weighed = (model, features, covered) =>
  sum(Object.entries(features).map(([name, value]) => weightOf(model, name, covered) * value));
