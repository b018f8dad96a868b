// Choose the passages that govern: the best, the best for each claim, then the next best.
import { CANDIDATES, MANY_WORDS } from "python:arbitre_search.ask.choosing";
import { BEARS_ON_A_DISPUTE, BEARS_ON_A_QUESTION, CLAIM_SERVED } from "python:arbitre_search.weights";
import { largest, sorted, sum, take } from "../builtins.js";

const bearing = (claim, passage) => sum(claim.concepts.map((concept) => concept.evidence.get(passage) ?? 0));
const served = (claim, chosen) => largest(chosen.map((passage) => bearing(claim, passage)));

function claimOf(passage, claims, chosen) {
  const gain = (claim) => bearing(claim, passage) - served(claim, chosen) / 2;
  return sorted(claims.filter((claim) => bearing(claim, passage)), (claim) => -gain(claim))[0];
}

export const isDispute = (game, claims) => claims.length > 0 || game.matcher.concepts.length >= MANY_WORDS;

// The caller shows one before it asks for the next.
export function* governing(game, claims) {
  const [{ scores }, chosen] = [game, []];
  const order = scores.ranked().slice(0, CANDIDATES);

  function* choices() {
    yield* take(game.ranked(), 1);
    for (const claim of claims) {
      const [best] = sorted(order, (passage) => -bearing(claim, passage));
      if (served(claim, chosen) < CLAIM_SERVED * bearing(claim, best)) yield best;
    }
    const share = isDispute(game, claims) ? BEARS_ON_A_DISPUTE : BEARS_ON_A_QUESTION;
    yield* order.filter((passage) => scores.get(passage) >= share * scores.get(order[0]));
  }

  for (const passage of choices()) {
    if (!game.isNew(passage)) continue;
    yield [passage, claimOf(passage, claims, chosen)];
    chosen.push(passage);
  }
}
