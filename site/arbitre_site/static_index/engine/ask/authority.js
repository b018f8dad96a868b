// Between a line and the texts that amend it: which are on the same point, and which of them prevails.
import { AUTHORITY } from "python:arbitre_kb.model";
import { BINDING, MAX_TERMS_WITHOUT_SUBJECT, MOST_AMENDMENTS } from "python:arbitre_search.ask.authority";
import { AMENDMENT_BEARS } from "python:arbitre_search.weights";
import { largest, setDefault, sorted } from "../builtins.js";
import { contentTerms, sharedCount } from "./lines.js";
import { sentences } from "../sentences.js";

export const covers = (link, offset) => link.start <= offset && offset < link.end;
export const linksOf = (excerpts, passage, kind) => excerpts.record(passage).links.filter((link) => link.kind === kind);

export function overriding(excerpts, { passage, line }) {
  const kinds = BINDING.slice(0, AUTHORITY.indexOf(excerpts.record(passage).authority) + 1);
  const links = linksOf(excerpts, passage, "amended_by").filter((link) => kinds.includes(link.authority) && covers(link, line[0]));
  return [...new Set(links.map((link) => link.label))];
}

function inOrder(excerpts, found) {
  const relevance = (source) => (BINDING.includes(source.kind) ? 0 : excerpts.scores.get(source.passage));
  const rank = (source) => -AUTHORITY.indexOf(source.kind);
  return sorted(found, (each) => [each.onPoint, rank(each), each.date ?? "", each.amends, relevance(each), each.passage]).reverse();
}

const amendment = (passage, link, onPoint) => ({ passage, kind: link.authority, date: link.date, amends: true, onPoint });

function original(excerpts, passage) {
  const { authority, date } = excerpts.record(passage);
  return { passage, kind: authority, date, amends: false, onPoint: true };
}

function isAbout(excerpts, link, { passage, line }) {
  const terms = contentTerms(excerpts, link.passage);
  if (terms.size <= MAX_TERMS_WITHOUT_SUBJECT) return true;
  const others = sentences(excerpts.record(passage)).filter((span) => covers(link, span[1] - 1));
  const shared = [line, ...others].map((span) => sharedCount(terms, contentTerms(excerpts, passage, span)));
  return shared[0] > 0 && shared[0] === largest(shared);
}

function amendments(excerpts, place, floor) {
  return linksOf(excerpts, place.passage, "amended_by").flatMap((link) => {
    const [onRule, asked] = [covers(link, place.line[0]), excerpts.scores.get(link.passage) > floor];
    const binds = BINDING.includes(link.authority);
    if (!(binds ? onRule || asked : onRule && asked) || !excerpts.isNew(link.passage)) return [];
    return [amendment(link.passage, link, binds && onRule && (asked || isAbout(excerpts, link, place)))];
  });
}

export function sources(excerpts, place) {
  const { passage } = place;
  const floor = AMENDMENT_BEARS * largest(excerpts.scores.of.values());
  const found = new Map([[passage, original(excerpts, passage)]]);
  const others = amendments(excerpts, place, floor);
  const amending = linksOf(excerpts, passage, "amends");
  const link = amending.find((each) => covers(each, place.line[0])) ?? amending[0];
  if (link && excerpts.isNew(link.passage)) {
    found.set(passage, amendment(passage, link, true)).set(link.passage, original(excerpts, link.passage));
    for (const back of linksOf(excerpts, link.passage, "amended_by")) {
      if (back.label === link.label) others.push(...amendments(excerpts, { passage: link.passage, line: [back.start, back.end] }, floor));
    }
  }
  const distinct = new Map(others.map((source) => [JSON.stringify(source), source])).values();
  for (const source of inOrder(excerpts, distinct).slice(0, MOST_AMENDMENTS)) setDefault(found, source.passage, source);
  return inOrder(excerpts, found.values());
}

export function why(higher, lower) {
  if (higher.kind !== lower.kind) return "prevails";
  return higher.date && higher.date !== lower.date ? "later" : "corrects";
}
