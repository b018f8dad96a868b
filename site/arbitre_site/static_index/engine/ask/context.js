// What a deciding line must be read with: its exceptions, and the definitions of the question's terms.
import { EXCEPTION } from "python:arbitre_kb.index.game_index";
import { EXCEPTIONS_SOUGHT, MIN_SHARED_PART, MIN_SHARED_TERMS, SECTION_REACH_PASSAGES } from "python:arbitre_search.ask.context";
import { RELEVANT } from "python:arbitre_search.weights";
import { largest, range, sorted, sum } from "../builtins.js";
import { key, rows } from "../lines.js";
import { linksOf } from "./authority.js";
import { contentTerms, sharedCount } from "./lines.js";

const isRelevant = ({ scores }, passage) => scores.get(passage) >= RELEVANT * largest(scores.of.values());

export function* exceptions(excerpts, deciding) {
  const { index } = excerpts;
  const nearby = range(deciding.passage - SECTION_REACH_PASSAGES, deciding.passage + SECTION_REACH_PASSAGES + 1);
  const passages = [
    ...nearby.filter((each) => each < index.searched && index.sections[each] === index.sections[deciding.passage]),
    ...excerpts.scores.ranked().slice(0, EXCEPTIONS_SOUGHT).filter((each) => isRelevant(excerpts, each)),
  ];
  const subject = contentTerms(excerpts, deciding.passage, deciding.line);
  const found = passages.filter((passage) => index.flags[passage] & EXCEPTION).flatMap((passage) =>
    linksOf(excerpts, passage, "exception").map((link) => {
      return { passage, link, shared: sharedCount(subject, contentTerms(excerpts, passage, [link.start, link.end])) };
    }),
  );
  const floor = Math.max(MIN_SHARED_TERMS, MIN_SHARED_PART * subject.size);
  for (const each of sorted(found, ({ shared }) => -shared)) {
    if (each.shared >= floor && excerpts.isNew(each.passage)) yield each;
  }
}

export function* definitions(excerpts) {
  const content = excerpts.matcher.query.filter((concept) => concept.weight && concept.term !== null);
  const runs = [3, 2, 1].flatMap((length) =>
    range(0, content.length - length + 1).map((start) => content.slice(start, start + length)),
  );
  for (const run of sorted(runs, (each) => -sum(each.map((concept) => concept.weight)))) {
    for (const [kind, place, , name] of rows(excerpts.index.names, key(run.map((concept) => concept.term)))) {
      const passage = Number(place);
      if (kind === "term" && passage < excerpts.index.searched && excerpts.isNew(passage)) yield [passage, name];
    }
  }
}
