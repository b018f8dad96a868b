// The query language: "phrases", prefix*, ET / OU / SAUF, -mot, jeu: and type:.
// Python leaves the parsing to Whoosh. These passes are the ones that it makes, in its order.
import { SENTENCE } from "python:arbitre_search.query";
import { wordsOf } from "./analysis.js";

const whole = (words) => String.raw`(?<![\p{L}\p{N}_])(?:${words})(?![\p{L}\p{N}_])`;
const [OPERATOR, INFIX] = [whole("ET|OU|SAUF|AND|OR|NOT"), whole("ET|OU|AND|OR")];
const STRAYS = [
  String.raw`${OPERATOR}(?=\s*(?:${INFIX}|\)|$))`,
  String.raw`(?:^|(?<=\())\s*${INFIX}`,
  String.raw`${whole("SAUF|NOT")}(?=\s*(?:${OPERATOR}|-))`,
];
const STRAY_OPERATOR = new RegExp(STRAYS.join("|"), "gu");
const PHRASE = /"[^"]*"/g;
const [DEEPEST, MOST_PREFIXES] = [12, 12];
const TOKENS = {
  phrase: /"[^"]*"/y,
  open: /\(/y,
  close: /\)/y,
  prefix: /[^\s()"*:-][^\s()"*:]*\*(?=[\s)]|$)/y,
  field: /(?<![^\s(])(?:jeu|game|type):(?=\S)/iy,
  none: /(?<![^\s(])(?:(?:SAUF|NOT)(?=\s)|-(?=[\p{L}\p{Nl}\p{No}_"(]))/uy,
  all: /(?<=\s)(?:ET|AND)(?=\s)/y,
  any: /(?<=\s)(?:OU|OR)(?=\s)/y,
  space: /\s+/y,
};
const OPERATORS = ["none", "all", "any"];
const TEXTS = ["word", "prefix", "phrase"];

// Blanks the operators that join nothing. Offsets are kept.
function withoutStrays(text) {
  const blank = (piece) => " ".repeat(piece.length);
  let masked = text.replace(PHRASE, (phrase) => "x".repeat(phrase.length));
  while (masked.search(STRAY_OPERATOR) >= 0) masked = masked.replace(STRAY_OPERATOR, blank);
  return text.replace(/[^]/g, (unit, place) => (masked[place] === " " ? " " : unit));
}

function tokenAt(text, start) {
  for (const [kind, pattern] of Object.entries(TOKENS)) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (match?.index === start) return { kind, text: match[0], start };
  }
}

function tokens(text) {
  const found = [];
  for (let start = 0; start < text.length; ) {
    const token = tokenAt(text, start);
    if (token) found.push(token);
    else if (found.at(-1)?.kind === "word") found.at(-1).text += text[start];
    else found.push({ kind: "word", text: text[start], start });
    start += token ? token.text.length : 1;
  }
  return found;
}

// A bracket that closes nothing is dropped, and so is one that is never closed.
function grouped(nodes) {
  const stack = [[]];
  for (const node of nodes) {
    if (node.kind === "open") stack.push([]);
    else if (node.kind !== "close") stack.at(-1).push(node);
    else if (stack.length > 1) stack.at(-2).push({ kind: "group", nodes: stack.pop() });
  }
  return { kind: "group", nodes: stack.flat() };
}

function setField(node, field) {
  node.field ??= field;
  for (const child of node.nodes ?? []) setField(child, field);
}

function applyFields(group) {
  const kept = [];
  for (const left = group.nodes; left.length; ) {
    const node = left.pop();
    if (node.kind === "space") continue;
    if (node.kind === "field") node.kind = "word";
    if (node.nodes) applyFields(node);
    if (left.at(-1)?.kind === "field") setField(node, /^t/i.test(left.pop().text) ? "type" : "game");
    kept.unshift(node);
  }
  group.nodes = kept;
}

function applyOperators({ nodes }) {
  for (const kind of OPERATORS) {
    for (let place = 0; place < nodes.length; ) {
      const [left, node, right] = [nodes[place - 1], nodes[place], nodes[place + 1]];
      if (node.kind !== kind || node.nodes) place++;
      else if (!right || (kind !== "none" && !left)) nodes.splice(place, 1);
      else if (kind === "none") nodes.splice(place, 2, { kind, nodes: [right] });
      else if (left.kind === kind && left.nodes) left.nodes.push(nodes.splice(place, 2)[1]);
      else nodes.splice(place - 1, 3, { kind, nodes: [left, right] });
    }
  }
  for (const node of nodes) if (node.nodes) applyOperators(node);
}

class Reader {
  // `bare` are the kinds of node that only rank. `tests` are the conditions on fields, by where they start.
  constructor(bare, tests) {
    Object.assign(this, { bare, tests, words: [], filters: {}, prefixes: 0 });
  }

  leaf({ kind, text, start, field }, wanted) {
    if (this.tests.has(start)) return { kind: "field", test: this.tests.get(start) };
    if (field) {
      this.filters[field] = kind === "word" ? text : text.slice(kind === "phrase" ? 1 : 0, -1);
      return null;
    }
    const words = wordsOf(text, start).map((word) => ({ ...word, quoted: kind === "phrase" }));
    if (!words.length) return null;
    words.at(-1).prefix = kind === "prefix" && this.prefixes++ < MOST_PREFIXES;
    if (wanted) this.words.push(...words);
    return { kind: "words", words };
  }

  read(node, wanted = true, operand = false) {
    const { kind, nodes } = node;
    if (!nodes) return TEXTS.includes(kind) ? this.leaf(node, wanted) : null;
    if (kind !== "group") {
      const parts = nodes.map((child) => this.read(child, wanted !== (kind === "none"), true)).filter(Boolean);
      return parts.length ? { kind, parts } : null;
    }
    const [optional, needed] = [[], []];
    for (const child of nodes) {
      const part = this.read(child, wanted, operand);
      if (part) (this.bare.includes(child.kind) && !this.tests.has(child.start) ? optional : needed).push(part);
    }
    if (optional.length && operand) needed.push({ kind: "any", parts: optional });
    return needed.length ? { kind: "all", parts: needed } : null;
  }
}

// Null if the operators make no sense: the text is then searched as plain words.
export function parseSyntax(text, tests = []) {
  const asPhrase = (typed, { start, end }) => `${typed.slice(0, start)}"${".".repeat(end - start - 2)}"${typed.slice(end)}`;
  let cleaned = withoutStrays(tests.reduce(asPhrase, text.replace(/[«»“”]/g, '"')));
  if (cleaned.split("(").length - 1 > DEEPEST) cleaned = cleaned.replace(/[()]/g, " ");
  const quoting = wordsOf(cleaned.replace(PHRASE, "")).length >= SENTENCE;
  const reader = new Reader(quoting ? TEXTS : ["word", "prefix"], new Map(tests.map((test) => [test.start, test])));
  const tree = grouped(tokens(cleaned));
  applyFields(tree);
  applyOperators(tree);
  const condition = reader.read(tree);
  const { words, filters } = reader;
  return words.length || Object.keys(filters).length || tests.length ? { text, words, condition, ...filters } : null;
}
