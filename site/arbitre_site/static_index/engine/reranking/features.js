// What is measured of a passage, and of each of its sentences. The names are those of the fitted weights.
import { BREAK, DEPTH_SHIFT } from "python:arbitre_kb.index.game_index";
import {
  MAX_LENGTH_RATIO, QUESTION_TYPES, REQUIRED, REQUIRING, REQUIRING_REACH_WORDS, SECTION_REACH_PASSAGES, USUAL_WORDS,
} from "python:arbitre_search.reranking.features";
import { QuestionMatches } from "../anticipated.js";
import { addTo, largest, pairwise, raiseTo, range, setDefault, sum } from "../builtins.js";
import { key } from "../lines.js";
import { foldedFunctionWords } from "../wordlists.js";
import { clues, isLacked } from "./clues.js";

function bestOf(one, other) {
  const best = new Map(one);
  for (const [clue, value] of other) raiseTo(best, clue, value);
  return best;
}

const total = (held) => sum([...held.values()]);

export class Features {
  constructor(matcher, text) {
    const { index, concepts, query } = matcher;
    Object.assign(this, { matcher, index, clues: clues(matcher, text), totals: new Map(), related: new Map() });
    [this.length, this.scale] = [Math.sqrt(concepts.length), 3 / Math.sqrt(concepts.length + 2)];
    this.long = Math.log(Math.min(Math.max(concepts.length / USUAL_WORDS, 1), MAX_LENGTH_RATIO));
    const folded = query.map(({ word }) => word.folded).join(" ");
    this.types = Object.keys(QUESTION_TYPES).filter((name) => folded.search(QUESTION_TYPES[name]) >= 0);
    this.asked = new QuestionMatches(matcher, concepts.map(({ terms }, place) => bestOf(terms, this.clues[place].shares)));
    this.questions = this.asked.byPassage();
    this.clues.forEach((clue, place) => {
      for (const [term, value] of clue.related) setDefault(this.related, term, []).push([place, value]);
      for (const [passage, value] of clue.evidence) addTo(this.totals, passage, value);
    });
    this.reached = concepts.flatMap((each, place) => (each.emphasis === 1 ? [...this.clues[place].evidence.keys()] : []));
    this.lacked = concepts.map((each) => each.emphasis === 1 && isLacked(query, each));
    const pairs = pairwise(query).filter(([first, second]) => first.weight || second.weight);
    this.pairs = new Set(pairs.map((pair) => key(pair.map((concept) => concept.term))));
  }

  closest(passage) {
    return this.asked.worth.get(this.questions.get(passage)?.[0]) ?? 0;
  }

  held(passage) {
    const held = [new Map()];
    for (const term of this.index.termStreams[passage]) {
      if (term === BREAK) held.push(new Map());
      for (const [clue, value] of this.related.get(term) ?? []) raiseTo(held.at(-1), clue, value);
    }
    for (const { sentence, concept, share } of this.matcher.matches(passage)) {
      raiseTo(held[sentence], concept, share * this.clues[concept].own);
    }
    return held;
  }

  requiring(passage) {
    const stream = this.index.streams[passage];
    const required = this.matcher.matches(passage).filter(({ rank, sentence, concept }) => {
      if (!sentence || !this.lacked[concept]) return false;
      const place = stream.indexOf(BREAK) + rank + sentence;
      const before = stream.slice(Math.max(place - REQUIRING_REACH_WORDS, stream.lastIndexOf(BREAK, place) + 1), place);
      return before.map((word) => this.index.words[word]).join(" ").search(REQUIRING) >= 0;
    });
    return new Set(required.map(({ sentence }) => sentence));
  }

  around(passage, reach) {
    const { sections } = this.index;
    return range(passage - reach, passage + reach + 1).filter((each) => sections[each] === sections[passage]);
  }

  eachAtItsBest(passages) {
    return sum(this.clues.map(({ evidence }) => largest(passages.map((each) => evidence.get(each) ?? 0))));
  }

  titleCovered(passage) {
    const matched = new Set(this.matcher.matches(passage).filter((match) => !match.sentence).map((match) => match.rank));
    const terms = this.index.termStreams[passage];
    const words = terms.slice(0, terms.indexOf(BREAK)).filter((term) => !foldedFunctionWords.has(this.index.terms[term]));
    return matched.size && (matched.size / Math.max(words.length, matched.size)) ** 2;
  }

  ofPassage(passage, keywords) {
    const [{ index, matcher, scale }, beside, closest] = [this, this.around(passage, 1), this.closest(passage)];
    const printed = matcher.concepts.map(({ evidence }) => evidence.get(passage) ?? 0);
    const asked = this.asked.wordByWord.map((shares) => shares.get(passage) ?? 0);
    const pairs = new Set(pairwise(index.termStreams[passage]).map(key).filter((pair) => this.pairs.has(pair)));
    const [clues, nearness, wordPairs] = [this.totals.get(passage) ?? 0, matcher.nearness(passage), pairs.size].map((each) => scale * each);
    return {
      keywords,
      own_words: scale * sum(printed),
      clues,
      section: scale * this.eachAtItsBest(this.around(passage, SECTION_REACH_PASSAGES)),
      title_covered: this.titleCovered(passage),
      nearness,
      word_pairs: wordPairs,
      long_nearness: this.long * nearness,
      long_word_pairs: this.long * wordPairs,
      long_clues: this.long * clues,
      sentences: Math.log(index.cues[passage].length || 1),
      opens_section: Number(index.sections[passage] === passage),
      position: Math.min(1, passage / Math.max(index.searched, 1)),
      asked: closest * this.length,
      asked_squared: closest * closest,
      asked_beside: largest(beside.map((each) => this.closest(each))),
      asked_words: sum(asked) * this.length,
      asked_or_printed: sum(asked.map((share, place) => Math.max(share, printed[place] / matcher.mass))),
    };
  }

  ofSentences(passage) {
    const [{ index, scale }, held, asked] = [this, this.held(passage), new Map()];
    for (const each of this.questions.get(passage) ?? []) raiseTo(asked, index.questionSentences[each], this.asked.worth.get(each));
    const [leads, requiring] = [[held[0]], this.requiring(passage)];
    return index.cues[passage].map((cues, rank) => {
      leads.splice((cues >> DEPTH_SHIFT) + 1);
      const [found, inContext] = [held[rank + 1], bestOf(leads.at(-1), held[rank + 1])];
      leads.push(inContext);
      return {
        sentence_clues: scale * total(found),
        in_context: scale * total(inContext),
        sentence_asked: asked.get(rank + 1) ?? 0,
        requires_lacked: REQUIRED * requiring.has(rank + 1),
      };
    });
  }
}
