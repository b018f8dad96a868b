// What the governing passages must be read with: exceptions, and definitions.
import { EXCEPTION } from "python:arbitre_kb.index.game_index";
import { EXCEPTIONS_SOUGHT } from "python:arbitre_search.ask.context";
import { EXCEPTION_BEARS, RELEVANT } from "python:arbitre_search.weights";
import { largest, range, sorted, sum } from "../builtins.js";
import { key, rows } from "../lines.js";
import { linksOf } from "./authority.js";
import { sentences } from "./sentences.js";
import { bestScore } from "./status.js";

export const isRelevant = (game, passage) => game.scores.get(passage) >= RELEVANT * bestScore(game);

export function exempting(game, passage) {
  if (!(game.index.flags[passage] & EXCEPTION)) return null;
  const held = game.matcher.sentenceWeights(passage, game.matcher.weights);
  const starts = sentences(game.record(passage)).map(([start]) => start);
  const found = linksOf(game, passage, "exception").map((link) => {
    const sentence = starts.indexOf(link.start) + 1;
    const bearing = Math.max(held.get(sentence) ?? 0, held.get(sentence - 1) ?? 0);
    return { passage, link, bearing };
  });
  const [best] = sorted(found, (each) => -each.bearing);
  return best.bearing < EXCEPTION_BEARS * largest(held.values()) ? null : best;
}

export function* exceptions(game) {
  for (const passage of game.scores.ranked().slice(0, EXCEPTIONS_SOUGHT)) {
    const found = exempting(game, passage);
    if (found && isRelevant(game, passage) && game.isNew(passage)) yield found;
  }
}

export function* definitions(game) {
  const content = game.matcher.query.filter((concept) => concept.weight && concept.term !== null);
  const runs = [3, 2, 1].flatMap((length) =>
    range(0, content.length - length + 1).map((start) => content.slice(start, start + length)),
  );
  for (const run of sorted(runs, (each) => -sum(each.map((concept) => concept.weight)))) {
    for (const [kind, place, , name] of rows(game.index.names, key(run.map((concept) => concept.term)))) {
      const passage = Number(place);
      if (kind === "term" && passage < game.index.searched && game.isNew(passage)) yield [passage, name];
    }
  }
}
