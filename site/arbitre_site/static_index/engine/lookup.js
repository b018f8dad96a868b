// One typed word to a game's terms. The results map each term to what a match on it is worth.
import {
  VARIANT_ENDING, MOST_COMPLETIONS, SHORTEST_VARIANT, SHORTEST_PART, SHORTEST_STEM, SOUNDS,
} from "python:arbitre_search.lookup";
import { COMPLETION, OTHER_ACCENTS } from "python:arbitre_search.weights";
import { baseForms } from "./analysis.js";
import { setDefault, sorted } from "./builtins.js";
import { nearest } from "./distance.js";
import { equalTo, startingWith } from "./lines.js";
import { foldedFunctionWords } from "./wordlists.js";

export const worth = (terms, share) => new Map(Array.from(terms, (term) => [term, share]));
const termsOf = (index, entries) => entries.map((entry) => index.wordTerms[entry]);
const contentTerms = (index, entries) =>
  termsOf(index, entries).filter((term) => !foldedFunctionWords.has(index.terms[term]));

export function known(index, word) {
  const entries = index.find(word.folded);
  const terms = worth(termsOf(index, entries.filter((entry) => index.spellings[entry] === word.form)), 1);
  const accented = word.form !== word.folded;
  const share = accented && terms.size ? OTHER_ACCENTS : 1;
  for (const term of (accented ? contentTerms : termsOf)(index, entries)) setDefault(terms, term, share);
  return terms;
}

export function inflected(index, folded) {
  const bases = baseForms(folded).filter((base) => !foldedFunctionWords.has(base));
  const entries = bases.map((base) => index.find(base)).find((found) => found.length);
  if (entries) return worth(termsOf(index, entries), 1);
  const stems = [folded, ...bases].filter((base) => base.length >= SHORTEST_STEM);
  return worth(stems.flatMap((stem) => equalTo(index.terms, stem)).slice(0, 1), 1);
}

export function completions(index, prefix, every = false) {
  const entries = sorted(startingWith(index.words, prefix), (entry) => -index.uses[entry]);
  return worth(contentTerms(index, every ? entries : entries.slice(0, MOST_COMPLETIONS)), COMPLETION);
}

export function variants(index, folded) {
  const words = folded.startsWith("re") ? [folded, folded.slice(2)] : [folded];
  const related = (word) =>
    startingWith(index.words, word.slice(0, Math.max(SHORTEST_VARIANT, word.length - VARIANT_ENDING))).filter(
      (entry) => index.uses[entry] && word.startsWith(index.words[entry].slice(0, -VARIANT_ENDING)),
    );
  return contentTerms(index, words.filter((word) => word.length >= SHORTEST_VARIANT).flatMap(related));
}

const sound = (folded) =>
  SOUNDS.reduce((word, [spelling, said]) => word.replace(spelling, said.replace("\\", "$")), folded);
const letters = (word) => [...word].sort().join("");

function isSlip(typed, meant, edits, inSentence) {
  const [length, sameInitial] = [typed.length, typed[0] === meant[0]];
  if (sound(typed) === sound(meant)) return true;
  if (edits === 1 && letters(typed) === letters(meant)) return length >= 4 + inSentence;
  if (inSentence) return edits === 1 && sameInitial && length >= (length !== meant.length ? 6 : 8);
  return edits === 1 ? length >= 4 : edits === 2 && length >= 7 && sameInitial;
}

export function correction(index, folded, inSentence) {
  if (!/^\p{L}{4,}$/u.test(folded)) return null;
  const reach = folded.length < 5 ? 1 : folded.length < 7 ? 2 : 3;
  const slips = nearest(folded, index.words, reach, 12).filter(
    ({ word, edits }) => !foldedFunctionWords.has(word) && isSlip(folded, word, edits, inSentence),
  );
  const [best] = sorted(slips, ({ word, edits, entry }) => {
    const uses = index.uses[entry];
    return [edits - (sound(word) === sound(folded)), !uses, word[0] !== folded[0], -uses, entry];
  });
  if (best) return { spelling: index.spellings[best.entry], terms: [index.wordTerms[best.entry]] };
  return inSentence ? null : runTogether(index, folded);
}

function runTogether(index, folded) {
  for (let cut = 1; cut <= Math.min(folded.length - SHORTEST_PART, 20); cut++) {
    for (const first of index.find(folded.slice(0, cut))) {
      for (const second of index.find(folded.slice(cut))) {
        const terms = termsOf(index, [first, second]);
        const spelling = `${index.spellings[first]} ${index.spellings[second]}`;
        if (index.passagesWith(terms).length) return { spelling, terms };
      }
    }
  }
  return null;
}
