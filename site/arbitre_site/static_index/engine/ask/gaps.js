// What a precise question asks for, and its best passage lacks.
import { CUES } from "python:arbitre_kb.index.game_index";
import { HOW_MUCH, SUBJECT_REACH, WHICH } from "python:arbitre_search.ask.gaps";
import { isCapitalised } from "../analysis.js";
import { equalTo } from "../lines.js";

function counts({ index }, passage, subject) {
  if (index.cues[passage].some((cues) => cues & CUES.quantity)) return true;
  const ones = ["un", "une"].flatMap((one) => equalTo(index.terms, one));
  const things = [...(subject?.options.values() ?? [])];
  return ones.some((one) => things.some(({ terms }) => index.passagesWith([one, ...terms]).includes(passage)));
}

export function gaps(excerpts, passage, content) {
  const { query } = excerpts.matcher;
  const asking = query.filter(({ word }) => WHICH.has(word.folded));
  const naming = asking.filter(({ word, place }) => word.folded !== "combien" || query[place + 1]?.word.form === "de");
  const subject = content.find(({ place }) => naming.some((each) => place > each.place && place - each.place <= SUBJECT_REACH));
  const isName = ({ place, word }) => place && isCapitalised(word) && word.written !== word.written.toUpperCase();
  const howMuch = asking.length && query.some(({ word }) => HOW_MUCH.has(word.folded));
  return {
    lacks_subject: Number(Boolean(subject) && !subject.evidence.has(passage)),
    lacks_name: Number(content.some((each) => isName(each) && !each.evidence.has(passage))),
    lacks_quantity: Number(howMuch && !counts(excerpts, passage, subject)),
  };
}
