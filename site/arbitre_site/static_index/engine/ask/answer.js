// A question or a dispute, to the quotations that settle it.
import { MOST_CHOICES } from "python:arbitre_search.ask";
import { CLEAR_GAME } from "python:arbitre_search.weights";
import { sorted } from "../builtins.js";
import { Dossier } from "./dossier.js";
import { judge, namesGame, support, unknownWords } from "./status.js";

function fitting(games) {
  const named = games.filter(namesGame);
  const fits = sorted(named.length ? named : games, (game) => -support(game));
  return fits.filter((game) => support(game) && support(game) >= CLEAR_GAME * support(fits[0])).slice(0, MOST_CHOICES);
}

export function answer(query, games, given, lang) {
  const fits = games.length === 1 ? games : fitting(games);
  const [game] = fits;
  if (!game) {
    const unknown = games.length ? unknownWords(games[0]) : query.words.map((word) => word.written);
    return { status: "not_found", passages: [], unknown_words: unknown, game: given, games: [], elsewhere: [] };
  }
  const [verdict, dossier] = [judge(game), new Dossier(game, lang)];
  const several = fits.length > 1 && verdict !== "not_found";
  if (verdict === "not_found") dossier.addNearest();
  else dossier.addRuling(query.text);
  return {
    status: several ? "uncertain" : verdict,
    passages: dossier.passages,
    unknown_words: unknownWords(game),
    game: games.length === 1 || !(several || verdict === "not_found") ? game.index.game : null,
    games: several ? fits.map((each) => each.index.game) : [],
    elsewhere: dossier.elsewhere(),
  };
}
