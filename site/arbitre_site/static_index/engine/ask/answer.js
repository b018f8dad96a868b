// A question or a dispute, to the quotations that settle it.
import { CANDIDATES_FOR_A_QUESTION, CANDIDATES_IN_A_DISPUTE, MOST_CHOICES } from "python:arbitre_search.ask";
import { CLEAR_GAME } from "python:arbitre_search.weights";
import { sorted, take } from "../builtins.js";
import { AnswerBuilder } from "./builder.js";
import { candidates, isDispute } from "./choosing.js";
import { claims } from "./claims.js";
import { findLine } from "./lines.js";
import { judge, namesGame, support, unknownWords } from "./status.js";

function fittingGames(games) {
  if (games.length === 1) return games;
  const named = games.filter(namesGame);
  const fits = sorted(named.length ? named : games, (game) => -support(game));
  return fits.filter((game) => support(game) && support(game) >= CLEAR_GAME * support(fits[0])).slice(0, MOST_CHOICES);
}

function unknownToAll(query, games) {
  const [first, ...others] = games.length ? games.map(unknownWords) : [query.words.map((word) => word.written)];
  return first.filter((word) => others.every((other) => other.includes(word)));
}

function addNearest(builder, marked) {
  const quoted = builder.passages.filter((passage) => passage.role === "governs").length;
  for (const passage of take(builder.excerpts.ranked(), CANDIDATES_FOR_A_QUESTION - quoted)) {
    builder.addCandidate(passage, null, "nearest", marked);
  }
}

function addContext(builder) {
  builder.addExceptions();
  builder.addReferences();
}

function addRanked(builder, text, sure) {
  const { excerpts } = builder;
  const said = claims(text, excerpts.matcher.query);
  const most = isDispute(excerpts, said) ? CANDIDATES_IN_A_DISPUTE : CANDIDATES_FOR_A_QUESTION;
  for (const { passage, claim, close } of take(candidates(excerpts, said), most)) {
    if (sure && !close) break;
    if (builder.passages.length) {
      builder.addCandidate(passage, claim, close ? "governs" : "nearest");
      continue;
    }
    builder.addRule(builder.quote(passage, { joining: true }), builder.claimReason(claim, "governs"));
    if (sure) addContext(builder);
  }
  if (!sure) return;
  builder.addDefinitions();
  addNearest(builder, true);
}

function chosenAnswer(excerpts, { passage, line: [start, end] }, lang) {
  const builder = new AnswerBuilder(excerpts, lang);
  builder.addRule(builder.quote(passage, { within: { start, end } }), builder.claimReason(null, "person"));
  addContext(builder);
  addNearest(builder, true);
  return {
    status: judge(excerpts),
    passages: builder.passages,
    unknown_words: unknownWords(excerpts),
    game: excerpts.index.game,
    games: [],
    elsewhere: builder.elsewhere(),
    chosen_by: "person",
  };
}

export function answer(query, games, given, lang, line) {
  for (const each of games) {
    const place = line && findLine(each, line);
    if (place) return chosenAnswer(each, place, lang);
  }
  const fitting = fittingGames(games);
  const [excerpts] = fitting;
  if (!excerpts) {
    const unknown = unknownToAll(query, games);
    return { status: "not_found", passages: [], unknown_words: unknown, game: given, games: [], elsewhere: [], chosen_by: "words" };
  }
  const [verdict, builder] = [judge(excerpts), new AnswerBuilder(excerpts, lang)];
  const several = fitting.length > 1 && verdict !== "not_found";
  const isMeant = games.length === 1 || !(several || verdict === "not_found");
  if (verdict === "not_found") addNearest(builder, false);
  else addRanked(builder, query.text, verdict === "found" && !several);
  return {
    status: several ? "uncertain" : verdict,
    passages: builder.passages,
    unknown_words: unknownToAll(query, isMeant ? [excerpts] : games),
    game: isMeant ? excerpts.index.game : null,
    games: several ? fitting.map((each) => each.index.game) : [],
    elsewhere: builder.elsewhere(),
    chosen_by: "words",
  };
}
