// Between a text and those that amend it: which prevails, and why. A voice is a passage on one point.
import { AUTHORITY } from "python:arbitre_kb.model";
import { BINDING, MOST_AMENDMENTS } from "python:arbitre_search.ask.authority";
import { AMENDMENT_BEARS } from "python:arbitre_search.weights";
import { setDefault, sorted } from "../builtins.js";

export const covers = (link, point) => link.start <= point && point < link.end;
export const linksOf = (game, passage, kind) => game.record(passage).links.filter((link) => link.kind === kind);

function byAuthority(game, said) {
  const relevance = (voice) => (BINDING.includes(voice.kind) ? 0 : game.scores.get(voice.passage));
  const rank = (voice) => -AUTHORITY.indexOf(voice.kind);
  return sorted(said, (voice) => [rank(voice), voice.date ?? "", voice.amends, relevance(voice), voice.passage]).reverse();
}

const amendment = (passage, link) => ({ passage, kind: link.authority, date: link.date, amends: true });

function original(game, passage) {
  const { authority, date } = game.record(passage);
  return { passage, kind: authority, date, amends: false };
}

function amendments(game, passage, point, floor) {
  const bears = (link) => {
    const tests = [covers(link, point), game.scores.get(link.passage) >= floor];
    return BINDING.includes(link.authority) ? tests.some(Boolean) : tests.every(Boolean);
  };
  const links = linksOf(game, passage, "amended_by").filter((link) => bears(link) && game.isNew(link.passage));
  return links.map((link) => amendment(link.passage, link));
}

export function voices(game, passage, point) {
  const floor = AMENDMENT_BEARS * game.scores.get(passage);
  const found = new Map([[passage, original(game, passage)]]);
  const others = amendments(game, passage, point, floor);
  const amending = linksOf(game, passage, "amends");
  const link = amending.find((each) => covers(each, point)) ?? amending[0];
  if (link && game.isNew(link.passage)) {
    found.set(passage, amendment(passage, link)).set(link.passage, original(game, link.passage));
    for (const back of linksOf(game, link.passage, "amended_by")) {
      if (back.label === link.label) others.push(...amendments(game, link.passage, back.start, floor));
    }
  }
  const distinct = new Map(others.map((voice) => [JSON.stringify(voice), voice])).values();
  for (const voice of byAuthority(game, distinct).slice(0, MOST_AMENDMENTS)) setDefault(found, voice.passage, voice);
  return byAuthority(game, found.values());
}

export function why(higher, lower) {
  if (higher.kind !== lower.kind) return "prevails";
  return higher.date && higher.date !== lower.date ? "later" : "corrects";
}
