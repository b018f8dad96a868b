// Builds an answer's quotations: the rule, what amends it, what is needed to read it, and other candidates.
import { MAX_CLAIM_CHARACTERS, MOST_OF_A_ROLE } from "python:arbitre_search.ask.builder";
import { KINDS, QUOTED, REASONS } from "python:arbitre_search.ask.reasons";
import { size, sorted, take } from "../builtins.js";
import { shorten } from "../hits.js";
import { partAt } from "../records.js";
import { covers, linksOf, overriding, sources, why } from "./authority.js";
import { definitions, exceptions } from "./context.js";
import { linesOf, ownSpans } from "./lines.js";
import { sentences } from "../sentences.js";

const format = (template, values) => template.replace(/\{(\w*)\}/g, (_, name) => values[name || 0]);

export class AnswerBuilder {
  constructor(excerpts, lang) {
    Object.assign(this, { excerpts, lang, passages: [], deciding: [] });
  }

  reason(name, values) {
    return format(REASONS[this.lang][name], values);
  }

  name({ hit }) {
    return format(QUOTED[this.lang], [shorten(hit.title)]);
  }

  quote(passage, { within, joining } = {}) {
    const [record, excerpt] = [this.excerpts.record(passage), this.excerpts.cut(passage, { joining, within, whole: true })];
    const since = Math.max(excerpt.since, excerpt.sentence ? sentences(record)[excerpt.sentence - 1][0] : 0);
    const line = ownSpans(record).find((span) => span[1] > since) ?? [since, size(record.text)];
    return { hit: excerpt.hit, place: { passage, line }, shifts: excerpt.shifts };
  }

  quoteLinked(passage, others) {
    return this.quote(passage, { within: this.excerpts.record(passage).links.find((link) => others.includes(link.passage)) });
  }

  add({ hit, place, shifts }, role, reason, marked = true) {
    const record = this.excerpts.record(place.passage);
    const conditions = [...partAt(record, place.line[0]).conditions];
    const deciding = marked ? place.line.map((offset) => offset + shifts.get(place.passage)) : null;
    const lines = [...shifts].flatMap(([passage, shift]) => linesOf(this.excerpts.record(passage), shift));
    this.passages.push({ ...hit, role, reason, deciding, conditions, lines, overridden_by: overriding(this.excerpts, place) });
  }

  addCandidate(passage, claim, role, marked = true) {
    this.add(this.quote(passage, { joining: true }), role, this.claimReason(claim, marked ? "also" : "nearest"), marked);
  }

  claimReason(claim, otherwise) {
    return claim ? this.reason("claim", { claim: shorten(claim.text, MAX_CLAIM_CHARACTERS) }) : this.reason(otherwise);
  }

  standing(ranked, quotations, rank) {
    const [source, kinds, original] = [ranked[rank], KINDS[this.lang], ranked.findIndex((each) => !each.amends)];
    if (!source.onPoint) return this.reason("same_rule", { other: this.name(quotations[original]) });
    const above = rank < original;
    const unlike = (each, place) => place > rank && (place === original || each.kind !== source.kind || each.date !== source.date);
    const other = above ? ranked.findIndex(unlike) : original;
    const [higher, lower] = above ? [source, ranked[other]] : [ranked[other], source];
    const name = above ? why(higher, lower) : higher.kind !== lower.kind ? "comments" : "older";
    const ranks = { kind: kinds[higher.kind], lower: kinds[lower.kind] };
    return this.reason(name, { other: this.name(quotations[other]), date: source.date, ...ranks });
  }

  addRule(own, reason) {
    this.deciding.push(own.place);
    const ranked = sources(this.excerpts, own.place);
    const linked = ranked.map((source) => source.passage);
    const quotations = linked.map((each) => (each === own.place.passage ? own : this.quoteLinked(each, linked)));
    quotations.forEach((quotation, rank) => {
      if (ranked[rank].amends) this.add(quotation, "amends", this.standing(ranked, quotations, rank));
      else this.add(quotation, "governs", quotation === own ? reason : this.reason("amended", { other: this.name(own) }));
    });
  }

  links(kind) {
    return this.deciding.flatMap(({ passage, line }) => linksOf(this.excerpts, passage, kind).filter((link) => covers(link, line[0])));
  }

  *unseen(links) {
    for (const link of sorted(links, (each) => -this.excerpts.scores.get(each.passage))) {
      if (this.excerpts.isNew(link.passage)) yield link;
    }
  }

  addExceptions() {
    for (const { passage, link } of take(exceptions(this.excerpts, this.deciding[0]), MOST_OF_A_ROLE)) {
      this.add(this.quote(passage, { within: link }), "exception", this.reason("exception", link));
    }
  }

  addReferences() {
    const deciding = this.deciding.map((place) => place.passage);
    for (const role of ["cites", "cited_by"]) {
      for (const link of take(this.unseen(this.links(role)), MOST_OF_A_ROLE)) {
        this.add(this.quoteLinked(link.passage, deciding), role, this.reason(role, link));
      }
    }
  }

  addDefinitions() {
    for (const [passage, label] of take(definitions(this.excerpts), MOST_OF_A_ROLE)) {
      this.add(this.quote(passage), "definition", this.reason("definition", { label }));
    }
  }

  elsewhere() {
    return [...new Set(this.links("elsewhere").map((link) => link.label))];
  }
}
