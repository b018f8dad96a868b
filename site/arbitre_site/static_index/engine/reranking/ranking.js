// Ranking for questions: a log-linear model gives each sentence of the best passages its odds of deciding.
import { CUES } from "python:arbitre_kb.index.game_index";
import { SENTENCE } from "python:arbitre_search.query";
import { SHORT_QUESTION } from "python:arbitre_search.reranking";
import { ASKED_AT_FIRST } from "python:arbitre_search.weights";
import { addTo, largest, setDefault, sorted, sum } from "../builtins.js";
import { lightWords } from "../wordlists.js";
import { Features } from "./features.js";
import { coverage, weighed, weightOf } from "./model.js";

export function isQuestion({ words, text }) {
  if (words.length < SHORT_QUESTION) return words.length > 1 && text.includes("?");
  return text.includes("?") || words.length >= SENTENCE || lightWords.has(words[0].folded);
}

function logOfSum(logarithms) {
  const most = logarithms.length && Math.max(...logarithms);
  return most + Math.log(sum(logarithms.map((each) => Math.exp(each - most))) || 1);
}

const mapped = (entries, change) => new Map(Array.from(entries, ([key, value]) => [key, change(value, key)]));

export class Ranking {
  constructor(matcher, text, keywords, allowed, count) {
    const features = new Features(matcher, text);
    Object.assign(this, { features, coverage: coverage(matcher.index), scored: new Map() });
    const kinds = ["", ...features.types.map((type) => `${type}: `)];
    const cueWeight = (cue) => sum(kinds.map((kind) => weightOf("ranking", kind + cue, this.coverage)));
    this.cueWeights = Object.entries(CUES).map(([cue, bit]) => [bit, cueWeight(cue)]);

    const best = largest(keywords.values()) || 1;
    const featuresOf = (_, passage) => features.ofPassage(passage, (keywords.get(passage) ?? 0) / best);
    this.candidates = mapped(this.likeliest(keywords, allowed).slice(0, count), featuresOf);
    const logOdds = (own, passage) => weighed("ranking", own, this.coverage) + logOfSum(this.sentenceScores(passage));
    this.logOdds = mapped(this.candidates, logOdds);
    const total = logOfSum([...this.logOdds.values()]);
    this.probabilities = mapped(this.logOdds, (each) => Math.exp(each - total));
  }

  likeliest(keywords, allowed) {
    const [{ features }, rough] = [this, new Map()];
    for (const passage of [...features.reached, ...keywords.keys()]) {
      rough.set(passage, (features.totals.get(passage) ?? 0) + (keywords.get(passage) ?? 0) * features.matcher.mass);
    }
    for (const passage of features.questions.keys()) addTo(rough, passage, (ASKED_AT_FIRST * features.closest(passage)) / features.scale);
    const among = [...rough].filter(([passage]) => allowed.has(passage));
    return sorted(among, ([passage, score]) => [-score, passage]);
  }

  sentenceScores(passage) {
    if (this.scored.has(passage)) return this.scored.get(passage);
    const cues = this.features.index.cues[passage];
    const cueScore = (rank) => sum(this.cueWeights.map(([bit, weight]) => (cues[rank] & bit ? weight : 0)));
    const score = (own, rank) => weighed("ranking", own, this.coverage) + cueScore(rank);
    return setDefault(this.scored, passage, this.features.ofSentences(passage).map(score));
  }
}
