// A search, in one game or in several.
import { MOST_QUESTIONS } from "python:arbitre_search.searching";
import { sorted } from "./builtins.js";
import { understand } from "./concepts.js";
import { allowed } from "./filtering.js";
import { Excerpts } from "./hits.js";
import { worth } from "./lookup.js";
import { Matcher } from "./matching.js";
import { isQuestion } from "./reranking/ranking.js";
import { score, Scores } from "./scoring.js";

export function searchGame(index, query, type, typing) {
  const matcher = new Matcher(index, understand(index, query.words, typing));
  const passages = allowed(index, query.condition, type);
  const question = isQuestion(query) ? query.text : null;
  const scores = query.words.length ? score(matcher, passages, question) : new Scores(worth(passages, 0));
  if (type === "rule") scores.terms.clear();
  return new Excerpts(matcher, scores);
}

function suggestion(text, concepts) {
  const mended = concepts.filter((concept) => concept.correction && concept.options.size);
  const mend = (typed, { word, correction }) =>
    typed.slice(0, word.start) + correction + typed.slice(word.start + word.written.length);
  return mended.length ? mended.reduceRight(mend, text) : null;
}

function frequentQuestions(query, games) {
  const matches = query.condition ? [] : games.map((game) => game.scores.asked).filter(Boolean);
  const offered = matches.flatMap((asked) => asked.frequent());
  return sorted(offered, ([worth]) => -worth).slice(0, MOST_QUESTIONS).map(([, question]) => question);
}

export function choose(query, games, limit) {
  const typos = (game) => game.matcher.query.filter((concept) => concept.isGuess).length;
  const fewest = Math.min(...games.filter((game) => game.scores.of.size).map(typos));
  const streams = games.map((game) => {
    const passages = game.ranked();
    return { game, passages, head: passages.next(), discount: typos(game) === fewest ? 1 : 0.4 };
  });
  const results = { hits: [], suggestion: null, notice: null, questions: frequentQuestions(query, games) };
  while (results.hits.length < limit) {
    const open = streams.filter((stream) => !stream.head.done);
    const [best] = sorted(open, ({ game, head, discount }) => -game.scores.get(head.value) * discount);
    if (!best) break;
    const first = !results.hits.length;
    if (first) results.suggestion = suggestion(query.text, best.game.matcher.query);
    results.hits.push(best.game.cut(best.head.value, { joining: first }).hit);
    best.head = best.passages.next();
  }
  return results;
}
