// The way in, as knowledge_base.py is for Python: `search` and `ask` give the JSON of the live site.
import { MAY_HAVE_FIELDS } from "python:arbitre_search.fields";
import { MOST_GAMES, MOST_HITS } from "python:arbitre_search.knowledge_base";
import { FEW_GAMES } from "python:arbitre_search.library";
import { SYNTAX } from "python:arbitre_search.parsing";
import { LONGEST_QUERY, TYPES } from "python:arbitre_search.query";
import { games } from "library";
import { plain, wordsOf } from "./analysis.js";
import { size, sum } from "./builtins.js";
import { GameIndex } from "./game_index.js";
import { keyedLines } from "./lines.js";
import { Loader } from "./loading.js";
import { isQuestion } from "./reranking/ranking.js";
import { choose, searchGame } from "./searching.js";

const ids = games.map(([id]) => id);

function plainQuery(typed) {
  if (size(typed) > LONGEST_QUERY) {
    throw new Error(`the query is too long: ${size(typed)} characters, and the limit is ${LONGEST_QUERY}`);
  }
  const text = typed.replace(/\p{Surrogate}/gu, "?");
  return { text, words: wordsOf(text) };
}

const findGame = (name) =>
  ids.includes(name) ? name : games.find((names) => names.map(plain).includes(plain(name)))?.[0];

function givenGame(name) {
  const id = name ? findGame(name) : null;
  if (id === undefined) throw new Error(`unknown game '${name}'`);
  return id;
}

// `root` ends with a slash. `unavailable` is the message for a file that cannot be fetched.
export function open(root, unavailable = "The search could not be loaded. Check the connection.") {
  const loader = new Loader(root, unavailable);
  const ofGame = (id, name, unpack) => loader.load(`games/${encodeURIComponent(id)}/${name}.js`, unpack);

  // Keywords do without the table of related words.
  async function indexOf(id, query) {
    const loading = [ofGame(id, "search", (packed) => new GameIndex(id, packed))];
    if (query && isQuestion(query)) loading.push(ofGame(id, "related", keyedLines));
    const [index, related] = await Promise.all(loading);
    return related ? Object.assign(index, { related }) : index;
  }

  async function parse(text) {
    const query = plainQuery(text);
    if (query.text.search(SYNTAX) < 0) return query;
    return (await loader.part("syntax")).parseSyntax(query.text) ?? query;
  }

  async function candidates(query, game, typing) {
    if (game || ids.length <= FEW_GAMES) return game ? [game] : ids;
    const { likelyGames } = await loader.part("library");
    return (await likelyGames(loader, ids, query.words, typing)).slice(0, MOST_GAMES);
  }

  async function score(query, game, limit, { type, typing, thorough }) {
    const { cardGames = [] } = query;
    const [names, scored] = [[...new Set([...cardGames.slice(0, MOST_GAMES), ...(await candidates(query, game, typing))])], []];
    await Promise.all(names.slice(0, FEW_GAMES).map((name) => indexOf(name, query)));
    for (const name of names) {
      if (scored.length >= FEW_GAMES && sum(scored.map((each) => each.scores.of.size)) >= limit) break;
      const own = cardGames.length ? await (await loader.part("fields")).inGame(loader, name, query) : query;
      scored.push(searchGame(await indexOf(name, own), own, type, typing, thorough));
    }
    return scored;
  }

  async function search(text, { game, type, limit = 10, typing = false } = {}) {
    if (limit < 0) throw new Error(`the limit cannot be negative: ${limit}`);
    if (type && !TYPES[type]) throw new Error(`unknown type '${type}'. Known types: rule, term, card`);
    const [parsed, given, most] = [await parse(text), givenGame(game), Math.min(limit, MOST_HITS)];
    const chosen = parsed.game ? findGame(parsed.game) : given;
    if (chosen === undefined) return choose(parsed, [], 0);
    const fields = parsed.text.search(MAY_HAVE_FIELDS) >= 0 && (await loader.part("fields"));
    const [query, notice] = fields ? await fields.read(loader, parsed, chosen, typing) : [parsed, null];
    const wanted = TYPES[query.type ? plain(query.type).replace(/s$/, "") : type];
    const last = query.words.at(-1);
    if ((query.type && !wanted) || !(last || query.game || query.type || query.cardGames)) {
      return { ...choose(query, [], 0), notice };
    }
    const unfinished = typing && last?.start + last?.written.length === text.length;
    return { ...choose(query, await score(query, chosen, most, { type: wanted, typing: unfinished }), most), notice };
  }

  async function ask(question, { game, lang = "en", line } = {}) {
    if (lang !== "en" && lang !== "fr") throw new Error(`unknown language '${lang}'. Known languages: en, fr`);
    const [query, given] = [plainQuery(question), givenGame(game)];
    const [{ answer }, scored] = await Promise.all([loader.part("ask"), score(query, given, 1, { thorough: true })]);
    return answer(query, scored, given, lang, line);
  }

  // Fetches a game's index ahead of the first key.
  const prepare = async (game) => void (await indexOf(givenGame(game)));

  return { search, ask, prepare };
}
