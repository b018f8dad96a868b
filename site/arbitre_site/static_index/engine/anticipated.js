// How a query matches a game's anticipated questions: each one as a whole, and word by word.
import { MASS_SCALE } from "python:arbitre_kb.index.game_index";
import { NEGATIONS } from "python:arbitre_search.anticipated";
import { ASKED_EMPHASIS_POWER, BY_A_PERSON, MIN_OFFERED_SHARE } from "python:arbitre_search.weights";
import { addTo, raiseTo, setDefault, sorted, sum } from "./builtins.js";

export class QuestionMatches {
  constructor({ index, concepts }, options) {
    Object.assign(this, { index, shared: new Map(), wordByWord: [], worth: new Map() });
    if (!index.questions.length) return;
    const weights = concepts.map(({ emphasis, term }) => emphasis ** ASKED_EMPHASIS_POWER * index.questionWeight(term));
    const mass = sum(weights);
    options.forEach((terms, place) => {
      const noun = NEGATIONS.has(concepts[place].word.folded) && options[place + 1];
      this.add(terms, weights[place], mass, noun && new Set([...noun.keys()].flatMap((term) => index.asked[term])));
    });
    for (const [question, shared] of this.shared) {
      const cosine = Math.min(1, shared * ((mass * MASS_SCALE) / index.questionMasses[question]) ** 0.5);
      this.worth.set(question, cosine * (index.questionPeople[question] ? BY_A_PERSON : 1));
    }
  }

  add(terms, weight, mass, among) {
    const [{ index }, byQuestion, byPassage] = [this, new Map(), new Map()];
    for (const [term, share] of terms) {
      const value = (share * Math.min(weight, index.questionWeight(term))) / mass;
      for (const question of index.asked[term]) if (!among || among.has(question)) raiseTo(byQuestion, question, value);
    }
    for (const [question, value] of byQuestion) {
      addTo(this.shared, question, value);
      raiseTo(byPassage, index.questionPassages[question], value);
    }
    this.wordByWord.push(byPassage);
  }

  byPassage(questions = this.worth.keys()) {
    const found = new Map();
    for (const each of sorted(questions, (question) => [-this.worth.get(question), question])) {
      setDefault(found, this.index.questionPassages[each], []).push(each);
    }
    return found;
  }

  frequent() {
    const { questions, game } = this.index;
    const holding = [...this.shared.keys()].filter((each) => this.shared.get(each) >= MIN_OFFERED_SHARE);
    const offer = ([each]) => [this.worth.get(each), { question: questions[each], rule: this.index.questionRule(each), game }];
    return Array.from(this.byPassage(holding).values(), offer);
  }
}
