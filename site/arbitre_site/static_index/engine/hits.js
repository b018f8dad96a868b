// Choose the hits: from scored passages to the excerpts that a player reads, none repeating another.
import { LONGEST_LABEL } from "python:arbitre_kb.citation";
import { AMENDED, TERM } from "python:arbitre_kb.index.game_index";
import { AMENDING_KINDS } from "python:arbitre_kb.model";
import { JOINS, JOINS_A_QUESTION, LONGEST_HIT } from "python:arbitre_search.weights";
import { casefold } from "./analysis.js";
import { size, slice, sorted, sum } from "./builtins.js";
import { partAt } from "./records.js";
import { sentences } from "./sentences.js";

const indent = (line) => line.search(/[^ ]|$/);
const bare = (line) => line.replace(/^[ •]+/, "");
const linesOf = (text) => text.split("\n").map(bare);

export function shorten(text, longest = LONGEST_LABEL) {
  const words = text.trim().replace(/\s+/g, " ");
  if (size(words) <= longest) return words;
  return `${slice(words, 0, longest).replace(/ [^ ]*$/, "").replace(/[ ,;:(«]+$/, "")}…`;
}

export function dedented(text, spans) {
  if (!text.startsWith(" ")) return [text, spans];
  const lines = text.split("\n");
  const margin = Math.min(...lines.map(indent));
  const moved = (offset) => offset - margin * slice(text, 0, offset).split("\n").length;
  return [lines.map((line) => line.slice(margin)).join("\n"), spans.map((span) => span.map(moved))];
}

// Cuts the excerpts of one query, and remembers what it has already shown.
export class Excerpts {
  constructor(matcher, scores) {
    Object.assign(this, { index: matcher.index, matcher, scores, taken: new Set(), shown: new Set() });
  }

  record(passage) {
    return this.index.records.get(passage);
  }

  isNew(passage) {
    if (this.taken.has(passage)) return false;
    const { entry, text, body } = this.record(passage);
    return Boolean(entry) || !linesOf(slice(text, body)).every((line) => this.shown.has(line));
  }

  *ranked() {
    for (const passage of this.scores.ranked()) if (this.isNew(passage)) yield passage;
  }

  mayJoin(passage) {
    return !(this.index.flags[passage] & AMENDED) && !AMENDING_KINDS.includes(this.record(passage).authority);
  }

  withNeighbours(main) {
    const [{ of, bm25, ranking }, { sections }] = [this.scores, this.index];
    const worth = ranking ? ranking.probabilities : bm25;
    const floor = (ranking ? JOINS_A_QUESTION : JOINS) * (worth.get(main) ?? 0);
    const joins = (each) => of.has(each) && worth.get(each) >= floor && sections[each] === sections[main];
    const isFree = (each) => !ranking || this.mayJoin(each);
    let passages = [main];
    while (floor && isFree(main)) {
      const beside = [passages.at(-1) + 1, passages[0] - 1].filter((each) => joins(each) && this.isNew(each) && isFree(each));
      const longer = sorted(beside, (each) => -worth.get(each)).map((each) => sorted([...passages, each]));
      const fitting = longer.find((each) => this.length(each) <= LONGEST_HIT);
      if (!fitting) break;
      passages = fitting;
    }
    return passages;
  }

  length(passages) {
    const records = passages.map((passage) => this.record(passage));
    return records[0].body + sum(records.map(({ text, body }) => size(text) - body + 1)) - 1;
  }

  alreadyShown({ text, body }) {
    const lines = text.split("\n");
    let start = 0;
    for (const [place, line] of lines.slice(0, -1).entries()) {
      if (!(start || line) || !this.shown.has(bare(line))) break;
      if (start >= body && indent(lines[place + 1]) <= indent(line)) break;
      start += size(line) + 1;
    }
    return start;
  }

  focus(passage, since, until) {
    const record = this.record(passage);
    if (this.scores.ranking) {
      const [scores, spans] = [this.scores.ranking.sentenceScores(passage), sentences(record)];
      const ranks = [...spans.keys()].filter((rank) => since < spans[rank][1] && spans[rank][0] < until);
      const [best] = sorted(ranks, (rank) => -scores[rank]);
      if (ranks.length) return [best + 1, partAt(record, spans[best][1] - 1)];
    }
    const held = this.matcher.sentenceWeights(passage);
    for (const [sentence, weight] of sorted(held, (pair) => -pair[1])) {
      if (weight <= held.get(0)) break;
      const [offset] = record.spans[this.matcher.matches(passage).find((match) => match.sentence === sentence).rank];
      if (offset >= since && offset < until) return [sentence, partAt(record, offset)];
    }
    return [0, partAt(record, since > record.body ? since : -1)];
  }

  amended(passages) {
    const links = passages.flatMap((each) => this.record(each).links);
    const byRule = new Map(links.filter((link) => link.kind === "amended_by").map((link) => [link.label, link]));
    return Array.from(byRule, ([id, link]) => ({ id, kind: link.authority, date: link.date }));
  }

  text(passages, start) {
    let text = "";
    const [highlights, shifts] = [[], new Map()];
    for (const passage of passages) {
      const record = this.record(passage);
      if (text) [text, start] = [`${text}\n`, record.body];
      const moved = size(text) - start;
      shifts.set(passage, moved);
      text += slice(record.text, start);
      for (const [first, last] of this.matcher.marked(passage)) {
        const [begin, end] = [record.spans[first][0], record.spans[last][1]];
        if (begin >= start) highlights.push([begin + moved, end + moved]);
      }
    }
    return [...dedented(text, highlights), shifts];
  }

  cut(main, { joining = false, within, whole = false }) {
    const [record, { scores, index }] = [this.record(main), this];
    const passages = joining ? this.withNeighbours(main) : [main];
    const names = [...record.path, record.title];
    const skipped = whole ? 0 : this.alreadyShown(record);
    if (skipped) names.push(shorten(linesOf(slice(record.text, 0, skipped - 1)).at(-1), 90));
    const [text, highlights, shifts] = this.text(passages, skipped);
    for (const passage of passages) this.taken.add(passage);
    for (const line of linesOf(text)) this.shown.add(line);

    const since = Math.max(within?.start ?? 0, skipped, record.body);
    const [sentence, focused] = this.focus(main, since, within?.end ?? Infinity);
    const { rule, citation } = record.parts.find((part) => part.rule === scores.rules.get(main)) ?? focused;
    let type = index.flags[main] & TERM ? "term" : record.entry ? "card" : "rule";
    let id = record.entry || rule || "";
    if (type === "rule" && scores.terms.has(main)) {
      const [term, name] = scores.terms.get(main);
      [type, id] = ["term", term];
      if (!casefold(names.at(-1)).includes(casefold(name))) names.push(name);
    }
    const [title, score, amended] = [names.pop(), Number(scores.get(main).toFixed(4)), this.amended(passages)];
    const rules = [...new Set(passages.flatMap((each) => this.record(each).parts.flatMap((part) => part.rule ?? [])))];
    const [game, path] = [index.game, names];
    const hit = { id, game, type, title, path, text, highlights, citation, score, rule, amended, rules };
    return { hit, passage: main, sentence, since, shifts };
  }
}
