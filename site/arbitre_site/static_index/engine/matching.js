// Where a query's concepts stand in one passage, and what their positions say.
import { BREAK } from "python:arbitre_kb.index.game_index";
import { APART_IN_QUERY, IN_ORDER, LIGHT_WORD, NEAR, REPEATED, REVERSED } from "python:arbitre_search.weights";
import { pairwise, setDefault, sum } from "./builtins.js";
import { standsAt } from "./game_index.js";

export class Matcher {
  constructor(index, query) {
    Object.assign(this, { index, query, concepts: [], factors: [], found: new Map() });
    const [places, order] = [new Map(), []];
    for (const concept of query.filter((each) => each.weight)) {
      const place = setDefault(places, concept.identity, places.size);
      if (place === this.concepts.length) {
        this.concepts.push(concept);
        this.factors.push(1);
      } else this.factors[place] = Math.min(this.factors[place] + REPEATED, 1 + 2 * REPEATED);
      if (concept.emphasis > LIGHT_WORD) order.push(place);
    }
    this.weights = this.concepts.map((concept, place) => concept.weight * this.factors[place]);
    this.mass = sum(this.weights) || 1;

    this.strong = new Set(order);
    this.orders = new Map();
    for (const [first, second] of pairwise(order)) this.orders.set(this.pair(second, first), REVERSED);
    for (const [first, second] of pairwise(order)) this.orders.set(this.pair(first, second), IN_ORDER);
    this.starts = new Map();
    this.concepts.forEach(({ options }, concept) => {
      for (const option of options.values()) setDefault(this.starts, option.terms[0], []).push({ concept, ...option });
    });
  }

  pair(one, other) {
    return one * this.concepts.length + other;
  }

  // `rank` is a word's among those of the text. The title is sentence 0, and its ranks are negative.
  matches(passage) {
    if (this.found.has(passage)) return this.found.get(passage);
    const [stream, found] = [this.index.termStreams[passage], []];
    const title = stream.indexOf(BREAK);
    let sentence = 0;
    stream.forEach((term, position) => {
      if (term === BREAK) sentence++;
      for (const { concept, share, terms } of this.starts.get(term) ?? []) {
        if (!standsAt(stream, position, terms)) continue;
        found.push({ position, rank: position - title - sentence, sentence, concept, share, length: terms.length });
      }
    });
    return setDefault(this.found, passage, found);
  }

  nearness(passage) {
    const [matches, best] = [this.matches(passage), new Map()];
    const weight = (match) => this.weights[match.concept] * match.share;
    matches.forEach((match, place) => {
      for (const next of matches.slice(place + 1, place + 4)) {
        const [gap, one, other] = [next.rank - match.rank, match.concept, next.concept];
        if (gap > NEAR || next.sentence !== match.sentence) break;
        if (one === other || !(gap || match.length > 1)) continue;
        const order = this.orders.get(this.pair(one, other)) ?? APART_IN_QUERY;
        const value = order * Math.min(weight(match), weight(next)) * Math.min(1, 3 / (gap + 1));
        const pair = this.pair(Math.min(one, other), Math.max(one, other));
        if (value > (best.get(pair) ?? 0)) best.set(pair, value);
      }
    });
    return sum([...best.values()]);
  }

  sentenceWeights(passage) {
    const [title, totals] = [new Map(), new Map([[0, 0]])];
    let held = title;
    for (const { sentence, concept, share } of this.matches(passage)) {
      if (!totals.has(sentence)) {
        held = new Map(title);
        totals.set(sentence, totals.get(0));
      }
      const gain = share - (held.get(concept) ?? 0);
      if (gain <= 0) continue;
      held.set(concept, share);
      totals.set(sentence, totals.get(sentence) + gain * this.weights[concept]);
    }
    return totals;
  }

  marked(passage) {
    const inText = this.matches(passage).filter((match) => match.sentence);
    const strong = inText.filter((match) => this.strong.has(match.concept));
    const runs = [];
    for (const match of strong.length ? strong : inText) {
      let first = match.rank - this.quotedBeside(passage, match, -1);
      let last = match.rank + Math.max(this.quotedBeside(passage, match, 1), match.length - 1);
      while (runs.length && first <= runs.at(-1)[1]) {
        const run = runs.pop();
        [first, last] = [Math.min(first, run[0]), Math.max(last, run[1])];
      }
      runs.push([first, last]);
    }
    return runs;
  }

  // How many words on one side of a match go on with the "phrase" that it is part of.
  quotedBeside(passage, { concept, position }, side) {
    const [{ place }, stream] = [this.concepts[concept], this.index.termStreams[passage]];
    const goesOn = (step) => {
      const typed = this.query[place + step];
      return typed?.word.quoted && typed.term === stream[position + step];
    };
    let count = 0;
    while (this.query[place].word.quoted && goesOn(side * (count + 1))) count++;
    return count;
  }
}
