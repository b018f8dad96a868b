// What a precise question asks for, and its best passage lacks.
import { HOW_MUCH, QUANTITY, SUBJECT_REACH, WHICH } from "python:arbitre_search.ask.gaps";
import { isCapitalised } from "../analysis.js";
import { equalTo } from "../lines.js";

function counts(game, passage, subject) {
  if (game.record(passage).text.search(QUANTITY) >= 0) return true;
  const ones = ["un", "une"].flatMap((one) => equalTo(game.index.terms, one));
  const things = [...(subject?.options.values() ?? [])];
  return ones.some((one) => things.some(({ terms }) => game.index.passagesWith([one, ...terms]).includes(passage)));
}

export function gaps(game, telling) {
  if (!game.scores.of.size) return 0;
  const [[best], { query }] = [game.scores.ranked(), game.matcher];
  const asking = query.filter(({ word }) => WHICH.has(word.folded));
  const subject = telling.find(({ place }) => asking.some((each) => place > each.place && place - each.place <= SUBJECT_REACH));
  const names = telling.filter(({ place, known, word }) => place && known && isCapitalised(word));
  const howMuch = asking.length && query.some(({ word }) => HOW_MUCH.has(word.folded));
  return [
    subject && !subject.evidence.has(best),
    names.some((name) => !name.evidence.has(best)),
    howMuch && !counts(game, best, subject),
  ].filter(Boolean).length;
}
