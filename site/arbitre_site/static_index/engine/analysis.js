// Text to words, and words to their plain letters. Stemming is never needed: the index holds its results.
import { endings, SHORTEST_ROOT } from "python:arbitre_kb.analysis.wordlists";
import { APOSTROPHES, NOT_IN_A_FORM, UNSEEN, WORD } from "python:arbitre_kb.analysis.tokens";
import { ACCENTS, UNDECOMPOSED } from "python:arbitre_kb.folding";

export const casefold = (text) => text.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");

export function fold(text) {
  let folded = casefold(text.normalize("NFKD"));
  for (const letter in UNDECOMPOSED) folded = folded.replaceAll(letter, UNDECOMPOSED[letter]);
  return folded.replace(ACCENTS, "");
}

export const plain = (text) => (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");

function formOf(written) {
  if (APOSTROPHES.includes(written.at(-1))) return `${written.slice(0, -1).toLowerCase()}e`;
  const word = written.replace(UNSEEN, "").normalize("NFKC").toLowerCase();
  return word.replace(NOT_IN_A_FORM, "").replaceAll("œ", "oe").replaceAll("æ", "ae") || "_";
}

export function wordsOf(text, offset = 0) {
  return Array.from(text.matchAll(WORD), ({ 0: written, index }) => {
    const form = formOf(written);
    return { written, form, folded: fold(form) || form, start: offset + index };
  });
}

export const isCapitalised = (word) => /^\p{Uppercase}/u.test(word.written);

export function baseForms(folded) {
  const bases = [];
  for (let cut = Math.max(SHORTEST_ROOT - 1, folded.length - 8); cut < folded.length; cut++) {
    for (const replacement of endings[folded.slice(cut)] ?? []) {
      if (cut + replacement.length > SHORTEST_ROOT) bases.push(folded.slice(0, cut) + replacement);
    }
  }
  return bases;
}
