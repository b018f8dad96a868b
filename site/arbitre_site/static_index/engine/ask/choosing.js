// The passages that may govern: the best, the best for each claim, then the next best.
import { CANDIDATES, MANY_WORDS } from "python:arbitre_search.ask.choosing";
import { BEARS_ON_A_DISPUTE, BEARS_ON_A_QUESTION, CLAIM_SERVED } from "python:arbitre_search.weights";
import { largest, sorted, sum } from "../builtins.js";

const bearing = (claim, passage) => sum(claim.concepts.map((concept) => concept.evidence.get(passage) ?? 0));
const served = (claim, chosen) => largest(chosen.map((passage) => bearing(claim, passage)));

function claimOf(passage, claims, chosen) {
  const gain = (claim) => bearing(claim, passage) - served(claim, chosen) / 2;
  return sorted(claims.filter((claim) => bearing(claim, passage)), (claim) => -gain(claim))[0];
}

export const isDispute = (excerpts, claims) => claims.length > 0 || excerpts.matcher.concepts.length >= MANY_WORDS;

function withOwnWords({ scores }, order) {
  if (scores.ranking?.coverage === 1) return order;
  const byWords = sorted(order, (passage) => -(scores.bm25.get(passage) ?? 0));
  return [...new Set(order.flatMap((passage, rank) => [passage, byWords[rank]]))];
}

// The caller shows one before it asks for the next.
export function* candidates(excerpts, claims) {
  const [{ scores }, chosen] = [excerpts, []];
  const ranked = scores.ranked().slice(0, CANDIDATES);
  const [share, order] = isDispute(excerpts, claims) ? [BEARS_ON_A_DISPUTE, withOwnWords(excerpts, ranked)] : [BEARS_ON_A_QUESTION, ranked];

  function* choices() {
    yield* order.slice(0, 1).map((passage) => [passage, true]);
    for (const claim of claims) {
      const [best] = sorted(order, (passage) => -bearing(claim, passage));
      if (served(claim, chosen) < CLAIM_SERVED * bearing(claim, best)) yield [best, true];
    }
    yield* order.map((passage) => [passage, scores.get(passage) >= share * scores.get(order[0])]);
  }

  for (const [passage, close] of choices()) {
    if (!excerpts.isNew(passage)) continue;
    yield { passage, claim: claimOf(passage, claims, chosen), close };
    chosen.push(passage);
  }
}
