// One game's index, unpacked from what packing.py wrote. Words, terms and passages are known by their place.
import { BREAK } from "python:arbitre_kb.index.game_index";
import { accumulate } from "./builtins.js";
import { equalTo, frontDecoded } from "./lines.js";
import { Records } from "./records.js";

export class GameIndex {
  constructor(game, packed) {
    const { uses, spread, streams, flags, searched, titleTerms } = packed;
    Object.assign(this, { game, uses, spread, streams, flags, searched, titleTerms });
    for (const name of ["words", "terms", "links", "names", "ruleNumbers"]) this[name] = frontDecoded(packed[name]);
    this.spellings = packed.spellings.map((spelling, word) => spelling || this.words[word]);
    this.wordTerms = accumulate(packed.wordTermSteps);
    this.sections = accumulate(packed.sectionSteps);
    this.termStreams = streams.map((stream) => stream.map((word) => this.wordTerms[word]));
    this.records = new Records(this, packed.records);

    // By term: a passage, its impact, the next passage, and so on.
    this.postings = this.terms.map(() => []);
    this.termStreams.forEach((stream, passage) => {
      let rank = 0;
      for (const term of stream.concat(packed.inherited[passage])) {
        const held = this.postings[term];
        if (term !== BREAK && held.at(-2) !== passage) held.push(passage, packed.impacts[passage][rank++]);
      }
    });
  }

  find(folded) {
    return equalTo(this.words, folded);
  }

  impactsOf(term) {
    const [held, impacts] = [this.postings[term], new Map()];
    for (let place = 0; place < held.length; place += 2) impacts.set(held[place], held[place + 1]);
    return impacts;
  }

  // The passages where these terms follow each other.
  passagesWith(phrase) {
    return [...this.impactsOf(this.rarest(phrase)).keys()].filter((passage) => {
      const stream = this.termStreams[passage];
      return stream.some((term, position) => term === phrase[0] && standsAt(stream, position, phrase));
    });
  }

  rarest(terms) {
    return terms.reduce((best, term) => (this.spread[term] < this.spread[best] ? term : best));
  }
}

export const standsAt = (stream, position, terms) => terms.every((term, step) => stream[position + step] === term);
