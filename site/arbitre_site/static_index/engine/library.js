// Which games of a large library are worth searching for a query, from the table that directory.py wrote.
import { COLUMN_WORTH, MOST_BASE_FORMS, MOST_WORDS } from "python:arbitre_search.library";
import { initials } from "library";
import { baseForms } from "./analysis.js";
import { setDefault, sorted } from "./builtins.js";
import { nearest } from "./distance.js";
import { equalTo, startingWith } from "./lines.js";
import { foldedFunctionWords, lightWords } from "./wordlists.js";

const WORTHS = Object.values(COLUMN_WORTH);

function unpacked(rows) {
  const uses = new Map();
  for (const [game, column, words] of rows) {
    const use = { game, worth: WORTHS[column] };
    for (const word of words.match(/[^ .]+/g)) setDefault(uses, word, []).push(use);
  }
  return { words: [...uses.keys()].sort(), uses };
}

function entriesFor(words, folded, unfinished) {
  if (unfinished && folded.length > 2) return startingWith(words, folded);
  const found = [folded, ...baseForms(folded).slice(0, MOST_BASE_FORMS)].flatMap((word) => equalTo(words, word));
  if (found.length || folded.length <= 3) return found;
  const entries = startingWith(words, folded.slice(0, 2));
  return nearest(folded, entries.map((entry) => words[entry]), 2, 5).map(({ entry }) => entries[entry]);
}

// By game that uses the word: how prominently.
async function gamesFor(loader, word, unfinished) {
  const [[folded], found] = [word.folded.match(/[^.]+/), new Map()];
  const initial = folded[0] <= "9" ? "0" : folded[0];
  if (!initials.includes(initial)) return found;
  const { words, uses } = await loader.load(`search/words-${initial}.js`, unpacked);
  for (const entry of entriesFor(words, folded, word.prefix || unfinished)) {
    for (const { game, worth } of uses.get(words[entry])) found.set(game, Math.max(found.get(game) ?? 0, worth));
  }
  return found;
}

export async function likelyGames(loader, ids, words, typing) {
  const usable = words.filter(({ folded }) => /^\.*[a-z0-9][a-z0-9.]*$/.test(folded));
  const content = usable.filter(({ folded }) => !foldedFunctionWords.has(folded) && !lightWords.has(folded));
  if (!usable.length) return ids;
  const distinct = new Map((content.length ? content : usable).map((word) => [word.folded, word]));
  const longest = sorted(distinct.values(), (word) => -word.folded.length).slice(0, MOST_WORDS);
  const fetching = longest.map((word) => gamesFor(loader, word, typing && word === words.at(-1)));
  const scores = new Map();
  for (const found of await Promise.all(fetching)) {
    const rarity = Math.log(1.5 + ids.length / (found.size + 1));
    for (const [game, worth] of found) scores.set(game, (scores.get(game) ?? 0) + rarity * worth);
  }
  return sorted(scores, ([game, score]) => [-score, game]).map(([game]) => game);
}
