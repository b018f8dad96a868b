// A query's words to concepts: each word with every way that one game has of saying it.
import { FULL_IMPACT } from "python:arbitre_kb.index.game_index";
import {
  ASKING, BEFORE_DICE, LONGEST_PHRASE, MAX_SHORT_LETTERS, MOST_CONCEPTS, MOST_CORRECTIONS,
} from "python:arbitre_search.concepts";
import { SENTENCE } from "python:arbitre_search.query";
import {
  ALIAS, VARIANT, LIGHT_WORD, NUMBER, ONLY_SYNONYM, RARITY_POWER, SYNONYM, TITLE_WORD, TYPO,
} from "python:arbitre_search.weights";
import { baseForms, isCapitalised } from "./analysis.js";
import { largest, pairwise, size } from "./builtins.js";
import { goesOn, key, rows } from "./lines.js";
import { completions, correction, inflected, variants, known, worth } from "./lookup.js";
import { commonWords, foldedFunctionWords, functionWords, lightWords } from "./wordlists.js";

class Concept {
  constructor(index, words, place, typing) {
    const word = typing && place === words.length - 1 ? words[place] : asMeant(words, place);
    const terms = resolve(index, word);
    const entries = index.find(word.folded);
    const exact = entries.filter((entry) => index.spellings[entry] === word.form);
    Object.assign(this, { word, place, correction: null, known: true, weight: 0 });
    this.emphasis = emphasis(index, word, words[place - 1]?.folded ?? "");
    if (this.emphasis === 1 && isSpeaker(words, place, terms.size)) this.emphasis = 0;
    else if (isLabel(words, place)) this.emphasis = 0;
    else if (this.emphasis === 1 && !terms.size && isEveryday(word.folded)) this.emphasis = LIGHT_WORD;
    this.term = [...terms.keys()][0] ?? null;
    this.exact = exact.length ? exact : entries;
    this.evidence = new Map();
    // By `key`: terms that follow each other in the text, and what a match on them is worth.
    this.options = new Map();
    this.offerEach(terms);
  }

  get identity() {
    return this.term === null || this.word.prefix ? this.word.folded : this.term;
  }

  get isGuess() {
    const isShort = this.word.folded.length <= MAX_SHORT_LETTERS && this.emphasis === 1;
    return Boolean(this.correction) || (isShort && this.term !== null && !this.exact.length);
  }

  offer(terms, share) {
    this.options.set(key(terms), { terms, share: Math.max(share, this.options.get(key(terms))?.share ?? 0) });
  }

  offerEach(shares) {
    for (const [term, share] of shares) this.offer([term], share);
  }
}

function rarity(index, spread) {
  const passages = Math.max(spread, 1);
  return Math.log(1 + (Math.max(index.searched - passages, 0) + 0.5) / (passages + 0.5));
}

function asMeant(words, place) {
  const { written, form, folded, start } = words[place];
  const [before, last] = [words[place - 1]?.form, place === words.length - 1];
  const dice = (form === "des" && (last || BEFORE_DICE.has(before))) || (form === "de" && last && before === "un");
  return dice ? { written, form: `dé${form.slice(2)}`, folded, start } : words[place];
}

function emphasis(index, word, before) {
  const { written, form, folded } = word;
  if (/^\p{L}$/u.test(written)) return Number(isCapitalised(word) && !functionWords.has(form));
  if (word.prefix) return 1;
  if (functionWords.has(form)) return 0;
  const isItself = (term) => index.terms[term] === form;
  if (foldedFunctionWords.has(form) && [...known(index, word).keys()].every(isItself)) return 0;
  if (lightWords.has(folded) || lightWords.has(`${before}_${folded}`)) return LIGHT_WORD;
  if (form === "as" && before === "tu") return 0;
  return /^\p{Nd}+$/u.test(form) ? NUMBER : 1;
}

export function resolve(index, word) {
  if (word.prefix) return worth(completions(index, word.folded, true).keys(), 1);
  const terms = known(index, word);
  return terms.size ? terms : inflected(index, word.folded);
}

const isEveryday = (folded) =>
  [folded, ...baseForms(folded)].some((base) => lightWords.has(base) || commonWords.has(base));

function isSpeaker(words, place, isKnown) {
  const [before, after] = [words[place - 1]?.folded, words[place + 1]?.folded];
  const speaks = after && lightWords.has(`_${after}`);
  if (isKnown) return speaks && ["mon", "ma", "mes"].includes(before);
  return speaks || (["selon", "pour"].includes(before) && isCapitalised(words[place]));
}

function isLabel(words, place) {
  const before = (words.length >= SENTENCE && words[place - 1]?.written) || "";
  const isName = size(before) > MAX_SHORT_LETTERS && before === before.toUpperCase() && before !== before.toLowerCase();
  return isName && /^[0-9]+$/.test(words[place].form);
}

function correct(index, concepts, typing) {
  const asking = concepts.length > 2 && [lightWords, ASKING].some((words) => words.has(concepts[0].word.folded));
  const inSentence = asking || concepts.length >= SENTENCE;
  const last = concepts.at(-1);
  const unfinished = !last.options.size && !inSentence && last.word.folded.length >= 4;
  if (typing && (last.emphasis || concepts.length === 1 || last.word.folded.length > 1)) {
    last.offerEach(completions(index, last.word.folded));
    last.emphasis ||= LIGHT_WORD;
  }
  for (const [first, second] of pairwise(concepts)) {
    if (!first.emphasis && !second.emphasis) continue;
    const [entry] = index.find(first.word.folded + second.word.folded);
    if (index.uses[entry] && ((first.emphasis && second.emphasis) || !first.options.size)) {
      for (const half of [first, second]) half.offer([index.wordTerms[entry]], ALIAS);
    }
  }
  const unknown = concepts.filter((each) => !each.options.size && each.emphasis === 1 && !each.word.prefix);
  for (const concept of unknown.slice(0, MOST_CORRECTIONS)) {
    const found = correction(index, concept.word.folded, inSentence);
    if (found) {
      Object.assign(concept, { correction: found.spelling, term: found.terms[0] });
      concept.offer(found.terms, inSentence ? TYPO : 1);
    } else if (concept === last && unfinished) last.offerEach(completions(index, last.word.folded));
  }
}

// Each run of neighbouring concepts whose terms may begin one of these lines, with its terms.
export function* runsIn(lines, concepts, longest) {
  for (let start = 0; start < concepts.length; start++) {
    for (let end = start + 1; end <= Math.min(start + longest, concepts.length); end++) {
      if (concepts[end - 1].term === null) break;
      const run = concepts.slice(start, end);
      const terms = run.map((concept) => concept.term);
      yield [run, terms];
      if (!goesOn(lines, terms)) break;
    }
  }
}

function followLinks(index, concepts) {
  for (const [run, terms] of runsIn(index.links, concepts, LONGEST_PHRASE)) {
    for (const [target, kind] of rows(index.links, key(terms))) {
      const printed = terms.length === 1 ? index.spread[terms[0]] : index.passagesWith(terms).length;
      const share = kind === "alias" ? ALIAS : printed ? SYNONYM : ONLY_SYNONYM;
      for (const concept of run) concept.offer(target.split(" ").map(Number), share);
    }
  }
}

export function impacts(index, terms) {
  const rarest = index.impactsOf(index.rarest(terms));
  if (terms.length === 1) return { passages: rarest, spread: index.spread[terms[0]] };
  const holding = index.passagesWith(terms);
  const passages = new Map(holding.map((passage) => [passage, rarest.get(passage)]));
  return { passages, spread: holding.filter((passage) => passage < index.searched).length };
}

function weigh(index, concept) {
  const single = [...concept.options.values()].filter(({ terms }) => terms.length === 1);
  concept.terms = new Map(single.map(({ terms, share }) => [terms[0], share]));
  const options = Array.from(concept.options.values(), (option) => ({ ...option, ...impacts(index, option.terms) }));
  const found = options.filter((option) => option.passages.size);
  const best = largest(found.map((option) => option.share));
  concept.spread = largest(found.filter((option) => option.share === best).map((option) => option.spread));
  const own = rarity(index, concept.spread);
  concept.weight = concept.emphasis * own ** RARITY_POWER;
  concept.options = new Map();
  for (const option of found) {
    const share = option.share * Math.min(1, rarity(index, option.spread) / own);
    const scale = (concept.weight * share) / FULL_IMPACT;
    concept.offer(option.terms, share);
    option.passages.forEach((impact, passage) => {
      if (impact * scale > (concept.evidence.get(passage) ?? 0)) concept.evidence.set(passage, impact * scale);
    });
  }
}

function addVariants(index, concepts) {
  const content = concepts.filter((concept) => concept.emphasis === 1).slice(0, MOST_CONCEPTS);
  for (const concept of content) {
    concept.known = [...concept.options.values()].some(({ terms }) => index.spread[terms[0]]);
    if (!concept.known && isEveryday(concept.word.folded)) concept.emphasis = LIGHT_WORD;
    else if (content.length > 1 || !concept.known) concept.offerEach(worth(variants(index, concept.word.folded), VARIANT));
  }
}

export function understand(index, words, typing) {
  if (!words.length) return [];
  const concepts = words.map((_, place) => new Concept(index, words, place, typing));
  correct(index, concepts, typing);
  followLinks(index, concepts);
  if (!concepts.some((concept) => concept.emphasis)) for (const concept of concepts) concept.emphasis = 1;
  addVariants(index, concepts);
  const weighed = new Map();
  for (const concept of concepts.filter((each) => each.emphasis)) {
    const inTitle = index.titleTerms.includes(concept.term) && index.spread[concept.term] < 3;
    if (words.length >= SENTENCE && inTitle) concept.emphasis = TITLE_WORD;
    const first = weighed.get(concept.identity);
    if (first) Object.assign(concept, { weight: first.weight, options: first.options, evidence: first.evidence });
    else if (weighed.size < MOST_CONCEPTS) {
      weighed.set(concept.identity, concept);
      weigh(index, concept);
    }
  }
  return concepts;
}
