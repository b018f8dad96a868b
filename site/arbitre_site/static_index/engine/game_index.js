// One game's index, unpacked from what packing.py wrote. Words, terms and passages are known by their place.
import { BREAK, MASS_SCALE } from "python:arbitre_kb.index.game_index";
import { wordsOf } from "./analysis.js";
import { accumulate, sorted, sum } from "./builtins.js";
import { decoded, equalTo, frontDecoded, keyedLines, numbersOf } from "./lines.js";
import { Records } from "./records.js";
import { functionWords } from "./wordlists.js";

export class GameIndex {
  constructor(game, packed) {
    const { flags, cues, searched, titleTerms } = packed;
    const [uses, spread] = [packed.uses, packed.spread].map(numbersOf);
    const [streams, impacts] = [packed.streams, packed.impacts].map((lists) => lists.map(numbersOf));
    Object.assign(this, { game, uses, spread, streams, flags, cues, searched, titleTerms });
    this.words = frontDecoded(packed.words);
    for (const name of ["links", "names", "ruleNumbers"]) this[name] = keyedLines(packed[name]);
    this.spellings = packed.spellings.map((spelling, word) => spelling || this.words[word]);
    this.wordTerms = accumulate(packed.wordTermSteps);
    const lastWords = new Map(this.wordTerms.map((term, word) => [term, this.words[word]]));
    this.terms = packed.terms.split("\n").map((coded, term) => decoded(lastWords.get(term) ?? "", coded));
    this.sections = accumulate(packed.sectionSteps);
    this.termStreams = streams.map((stream) => stream.map((word) => this.wordTerms[word]));
    this.records = new Records(this, packed.records);

    // By term: a passage, its impact, the next passage, and so on.
    this.postings = this.terms.map(() => []);
    this.termStreams.forEach((stream, passage) => {
      let rank = 0;
      for (const term of stream.concat(packed.inherited[passage])) {
        const held = this.postings[term];
        if (term !== BREAK && held.at(-2) !== passage) held.push(passage, impacts[passage][rank++]);
      }
    });
    this.unpackQuestions(packed);
  }

  unpackQuestions({ questions, questionRules, questionPassageSteps, questionSentences, questionPeople }) {
    Object.assign(this, { questions, questionRules, questionSentences, questionPeople });
    this.questionPassages = accumulate(questionPassageSteps);
    const termOf = ({ form, folded }) => this.wordTerms[this.find(folded).find((word) => this.spellings[word] === form)];
    const held = questions.map((text) => {
      const terms = wordsOf(text).filter(({ form }) => !functionWords.has(form)).map(termOf);
      return sorted(new Set(terms.filter(Boolean)));
    });
    // By term: the questions that hold it.
    this.asked = this.terms.map(() => []);
    held.forEach((terms, question) => terms.forEach((term) => this.asked[term].push(question)));
    const mass = (terms) => sum(terms.map((term) => this.questionWeight(term)));
    this.questionMasses = held.map((terms) => Math.round(MASS_SCALE * mass(terms)) + 1);
  }

  questionRule(question) {
    const rule = this.questionRules[question];
    return typeof rule === "string" ? rule : this.records.parts(this.questionPassages[question])[rule].rule;
  }

  questionWeight(term) {
    const uses = term === null ? 0 : this.spread[term] + this.asked[term].length;
    return Math.log(1 + (this.searched + this.questions.length) / (uses + 1));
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
