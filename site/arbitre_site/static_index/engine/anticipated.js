// How a query matches a game's anticipated questions: each one as a whole, and word by word.
import { MASS_SCALE } from "python:arbitre_kb.index.game_index";
import { BY_A_PERSON, MIN_OFFERED_SHARE } from "python:arbitre_search.weights";
import { addTo, raiseTo, sorted, sum } from "./builtins.js";

export class QuestionMatches {
  constructor({ index, concepts }) {
    Object.assign(this, { index, shared: new Map(), wordByWord: new Map(), similarity: new Map() });
    const weights = concepts.map((concept) => index.questionWeight(concept.term));
    this.mass = sum(weights) || 1;
    concepts.forEach((concept, place) => {
      const [byQuestion, byPassage] = [new Map(), new Map()];
      for (const [term, share] of concept.terms) {
        const value = share * Math.min(weights[place], index.questionWeight(term));
        for (const question of index.asked[term]) raiseTo(byQuestion, question, value);
      }
      for (const [question, value] of byQuestion) {
        addTo(this.shared, question, value);
        raiseTo(byPassage, index.questionPassages[question], value);
      }
      for (const [passage, value] of byPassage) addTo(this.wordByWord, passage, value / this.mass);
    });
    for (const [question, shared] of this.shared) {
      const norm = ((this.mass * index.questionMasses[question]) / MASS_SCALE) ** 0.5;
      this.similarity.set(question, Math.min(1, shared / norm));
    }
  }

  worth(question) {
    return this.similarity.get(question) * (this.index.questionPeople[question] ? BY_A_PERSON : 1);
  }

  *frequent() {
    const [{ index }, passages] = [this, new Set()];
    const holding = [...this.shared.keys()].filter((each) => this.shared.get(each) >= MIN_OFFERED_SHARE * this.mass);
    for (const each of sorted(holding, (question) => [-this.worth(question), question])) {
      if (passages.has(index.questionPassages[each])) continue;
      passages.add(index.questionPassages[each]);
      yield [this.worth(each), { question: index.questions[each], rule: index.questionRules[each], game: index.game }];
    }
  }
}
