// Conditions on a card's fields: coût<=2, traits:allié.
import { PLURAL_ENDING } from "python:arbitre_search.card_table";
import { QUERY_NUMBER } from "python:arbitre_search.fields";
import { TYPES } from "python:arbitre_search.query";
import { fields } from "library";
import { plain } from "./analysis.js";

const TEST = new RegExp(
  String.raw`"[^"]*"|(?:(?<![^\s(])|(?<=(?<![^\s(])-))(?<name>[\p{L}\p{Nl}\p{No}][\p{L}\p{N}_-]*)` +
    String.raw`(?<operator><=|>=|!=|[:=<>≤≥])(?<value>"[^"]*"|[^\s()":/=][^\s()"]*)`,
  "gu",
);
// By operator: the signs of the differences that it accepts.
const SIGNS = { "<": [-1], "<=": [-1, 0], "≤": [-1, 0], ">": [1], ">=": [0, 1], "≥": [0, 1], ":": [0], "=": [0], "!=": [-1, 1] };

const fieldKey = (name) => plain(name).replaceAll(" ", "");
const namesOf = new Map(fields.map(([game, names]) => [game, new Map(names)]));
const has = (game, test) => [...namesOf.get(game).values()].some((keys) => keys.includes(fieldKey(test.name)));

function* tests(text, typing) {
  for (const { 0: whole, index: start, groups } of text.replace(/[«»“”]/g, '"').matchAll(TEST)) {
    const { name, operator, value } = groups;
    if (!name || !plain(value)) continue;
    const isKind = name.toLowerCase() === "type" && TYPES[plain(value).replace(/s$/, "")];
    if (operator === ":" && (isKind || ["jeu", "game"].includes(name.toLowerCase()))) continue;
    const end = start + whole.length;
    const isPrefix = (typing && end === text.length && !value.endsWith('"')) || value.endsWith("*");
    yield { name, operator, value: value.replaceAll('"', "").trim(), isPrefix, start, end };
  }
}

function predicate({ operator, value, isPrefix }) {
  const words = plain(value).replace(PLURAL_ENDING, "");
  const wanted = value.search(QUERY_NUMBER) < 0 ? null : Number(value.replace(",", ".").replace("−", "-"));
  return ([members, number]) => {
    if (wanted !== null && number !== null) return SIGNS[operator].includes(Math.sign(number - wanted));
    const whole = members.join(" ");
    if (operator === ":") return ` ${whole} `.includes(` ${words}${isPrefix ? "" : " "}`);
    const isEqual = words === whole || members.includes(words);
    return operator === "=" ? isEqual : operator === "!=" && !isEqual;
  };
}

function bound(condition, table, names) {
  const { test, parts } = condition;
  if (!test) return parts ? { ...condition, parts: parts.map((part) => bound(part, table, names)) } : condition;
  const values = table.columns.filter(([name]) => names.get(name)?.includes(fieldKey(test.name))).flatMap(([, own]) => own);
  const cards = values.filter(predicate(test)).flatMap(([, , holders]) => holders);
  return { kind: "passages", passages: cards.flatMap((card) => table.passages[card]) };
}

// The query with its conditions on fields, and a notice of those that no card has.
export async function read(loader, query, game, typing) {
  const found = [...tests(query.text, typing)];
  const scope = [...namesOf.keys()].filter((each) => !game || each === game);
  const known = found.filter((test) => scope.some((each) => has(each, test)));
  const unknown = [...new Set(found.filter((test) => !known.includes(test)).map((test) => test.name))];
  const order = (name) => `${plain(name)}\0${name}`;
  const names = [...new Set(scope.flatMap((each) => [...namesOf.get(each).keys()]))];
  const notice = unknown.length ? { unknown, known: names.sort((a, b) => (order(a) < order(b) ? -1 : 1)) } : null;
  const parsed = known.length && (await loader.part("syntax")).parseSyntax(query.text, known);
  const cardGames = scope.filter((each) => known.some((test) => has(each, test)));
  return [parsed ? { ...parsed, cardGames } : query, notice];
}

// With the passages that meet each condition on a field. Without words, it lists each card once.
export async function inGame(loader, game, query) {
  if (!query.condition) return query;
  const table = namesOf.has(game) ? await loader.load(`games/${encodeURIComponent(game)}/fields.js`) : { passages: [], columns: [] };
  const condition = bound(query.condition, table, namesOf.get(game));
  const firsts = { kind: "passages", passages: table.passages.flatMap((own) => own.slice(0, 1)) };
  return { ...query, condition: query.words.length ? condition : { kind: "all", parts: [firsts, condition] } };
}
