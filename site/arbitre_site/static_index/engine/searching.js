// A search, in one game or in several.
import { COMPARED_DIGITS, MOST_QUESTIONS } from "python:arbitre_search.searching";
import { CARD } from "python:arbitre_kb.index.game_index";
import { plain } from "./analysis.js";
import { sorted } from "./builtins.js";
import { understand } from "./concepts.js";
import { allowed } from "./filtering.js";
import { Excerpts } from "./hits.js";
import { worth } from "./lookup.js";
import { Matcher } from "./matching.js";
import { isQuestion } from "./reranking/ranking.js";
import { score, Scores } from "./scoring.js";

export function searchGame(index, query, type, typing, thorough) {
  const matcher = new Matcher(index, understand(index, query.words, typing));
  const passages = allowed(index, query.condition, type);
  const question = isQuestion(query) ? query.text : null;
  const scores = query.words.length ? score(matcher, passages, question, thorough) : new Scores(worth(passages, 0));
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

function namesCard(query, game, passage, start) {
  if (!query.words.length || !(game.index.flags[passage] & CARD)) return false;
  const { entry, title } = game.index.records.get(passage);
  return entry === game.index.records.get(start).entry && query.words.every((word) => ` ${plain(title)}`.includes(` ${word.folded}`));
}

// Scores and passages. A long card that the query names comes once, from its start.
function* ranked(query, game) {
  const named = new Set();
  for (const passage of game.ranked()) {
    const start = game.index.sections[passage];
    if (!namesCard(query, game, passage, start)) yield [game.scores.get(passage), passage];
    else if (!named.has(start)) {
      named.add(start);
      yield [game.scores.get(passage), game.isNew(start) ? start : passage];
    }
  }
}

export function choose(query, games, limit) {
  const typos = (game) => game.matcher.query.filter((concept) => concept.isGuess).length;
  const fewest = Math.min(...games.filter((game) => game.scores.of.size).map(typos));
  const streams = games.map((game) => {
    const passages = ranked(query, game);
    return { game, passages, head: passages.next(), discount: typos(game) === fewest ? 1 : 0.4 };
  });
  const results = { hits: [], suggestion: null, notice: null, questions: frequentQuestions(query, games) };
  while (results.hits.length < limit) {
    const open = streams.filter((stream) => !stream.head.done);
    const [best] = sorted(open, ({ head, discount }) => -(head.value[0] * discount).toFixed(COMPARED_DIGITS));
    if (!best) break;
    const first = !results.hits.length;
    if (first) results.suggestion = suggestion(query.text, best.game.matcher.query);
    const [score, passage] = best.head.value;
    results.hits.push({ ...best.game.cut(passage, { joining: first }).hit, score: Number(score.toFixed(4)) });
    best.head = best.passages.next();
  }
  return results;
}
