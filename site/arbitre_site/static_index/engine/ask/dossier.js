// Lay the quotations on the table: what governs, what amends it, and what is needed to read it.
import {
  MOST_FOLLOWED, MOST_FOR_A_QUESTION, MOST_IN_A_DISPUTE, MOST_NEAREST, MOST_OF_A_ROLE, MOST_WORDS_NAMED,
} from "python:arbitre_search.ask.dossier";
import { KINDS, QUOTED, REASONS } from "python:arbitre_search.ask.reasons";
import { LIGHT_WORD, LONGEST_RULING, OTHER_CLAIM } from "python:arbitre_search.weights";
import { size, slice, sorted, sum, take } from "../builtins.js";
import { dedented, shorten } from "../hits.js";
import { partAt } from "../records.js";
import { covers, linksOf, voices, why } from "./authority.js";
import { governing, isDispute } from "./choosing.js";
import { claims } from "./claims.js";
import { definitions, exceptions, exempting, isRelevant } from "./context.js";
import { sentences } from "./sentences.js";

const format = (template, values) => template.replace(/\{(\w*)\}/g, (_, name) => values[name || 0]);

export class Dossier {
  constructor(game, lang) {
    Object.assign(this, { game, lang, passages: [], governing: [] });
  }

  words(passage) {
    const held = this.game.matcher.concepts.filter((concept) => concept.evidence.has(passage));
    const strong = held.filter((concept) => concept.emphasis > LIGHT_WORD);
    const weightiest = sorted(strong.length ? strong : held, (each) => -each.evidence.get(passage));
    const named = weightiest.slice(0, MOST_WORDS_NAMED);
    const words = sorted(named, (each) => each.place).map((each) => each.correction ?? each.word.written);
    if (!words.length) words.push(this.game.record(passage).title);
    return words.map((word) => format(QUOTED[this.lang], [word])).join(", ");
  }

  reason(name, values) {
    return format(REASONS[this.lang][name], values);
  }

  sentence({ passage, sentence, since }) {
    const record = this.game.record(passage);
    const own = sentences(record).slice(Math.max(sentence - 1, 0)).find((span) => span[0] >= since);
    const [start, end] = own ?? [since, size(record.text)];
    return [end - size(slice(record.text, start, end).trimStart()), end];
  }

  lay(excerpt, role, reason) {
    const [record, span, { skipped }] = [this.game.record(excerpt.passage), this.sentence(excerpt), excerpt];
    const [, [deciding]] = dedented(slice(record.text, skipped), [span.map((offset) => offset - skipped)]);
    const conditions = [...partAt(record, span[0]).conditions];
    this.passages.push({ ...excerpt.hit, role, reason, deciding: role === "nearest" ? null : deciding, conditions });
  }

  // Those of the first governing passages, each with whether it starts from the rule of the deciding sentence.
  links(kind) {
    return this.governing.slice(0, MOST_FOLLOWED).flatMap((excerpt) => {
      const [point] = this.sentence(excerpt);
      return linksOf(this.game, excerpt.passage, kind).map((link) => ({ ...link, deciding: covers(link, point) }));
    });
  }

  cut(passage, { claim, linkedTo = [] } = {}) {
    const { concepts, weights } = this.game.matcher;
    const own = new Set((claim?.concepts ?? concepts).map((concept) => concept.identity));
    const emphasis = concepts.map((concept, place) => weights[place] * (own.has(concept.identity) ? 1 : OTHER_CLAIM));
    const within = this.game.record(passage).links.find((link) => linkedTo.includes(link.passage));
    return this.game.cut(passage, { emphasis, within });
  }

  name({ hit }) {
    return format(QUOTED[this.lang], [shorten(hit.title)]);
  }

  standing(said, excerpts, place) {
    const [voice, kinds, original] = [said[place], KINDS[this.lang], said.findIndex((each) => !each.amends)];
    const above = place < original;
    const unlike = (each, rank) => rank > place && (rank === original || each.kind !== voice.kind || each.date !== voice.date);
    const other = above ? said.findIndex(unlike) : original;
    const [higher, lower] = above ? [voice, said[other]] : [said[other], voice];
    const name = above ? why(higher, lower) : higher.kind !== lower.kind ? "comments" : "older";
    const ranks = { kind: kinds[higher.kind], lower: kinds[lower.kind] };
    return this.reason(name, { other: this.name(excerpts[other]), date: voice.date, ...ranks });
  }

  govern(passage, claim) {
    const name = claim ? "claim" : this.governing.length ? "also" : "governs";
    const reason = this.reason(name, { words: this.words(passage), claim: claim && shorten(claim.text, 90) });
    const own = this.cut(passage, { claim });
    this.governing.push(own);
    const said = voices(this.game, passage, this.sentence(own)[0]);
    const linkedTo = said.map((voice) => voice.passage);
    const excerpts = linkedTo.map((each) => (each === passage ? own : this.cut(each, { linkedTo })));
    excerpts.forEach((excerpt, place) => {
      if (said[place].amends) this.lay(excerpt, "amends", this.standing(said, excerpts, place));
      else this.lay(excerpt, "governs", excerpt === own ? reason : this.reason("amended", { other: this.name(own) }));
    });
  }

  *references(role) {
    const { game } = this;
    for (const link of sorted(this.links(role), (each) => [!each.deciding, -game.scores.get(each.passage)])) {
      if ((link.deciding || isRelevant(game, link.passage)) && game.isNew(link.passage)) yield link;
    }
  }

  addContext() {
    for (const { passage, link } of take(exceptions(this.game), MOST_OF_A_ROLE)) {
      const reason = this.reason("exception", { label: link.label, words: this.words(passage) });
      this.lay(this.game.cut(passage, { within: link }), "exception", reason);
    }
    const linkedTo = this.governing.map((excerpt) => excerpt.passage);
    for (const role of ["cites", "cited_by"]) {
      for (const { passage, label } of take(this.references(role), MOST_OF_A_ROLE)) {
        this.lay(this.cut(passage, { linkedTo }), role, this.reason(role, { label }));
      }
    }
    for (const [passage, label] of take(definitions(this.game), MOST_OF_A_ROLE)) {
      this.lay(this.cut(passage), "definition", this.reason("definition", { label }));
    }
  }

  addRuling(text) {
    const { game } = this;
    const said = claims(text, game.matcher.query);
    const dispute = isDispute(game, said);
    for (const [passage, claim] of take(governing(game, said), dispute ? MOST_IN_A_DISPUTE : MOST_FOR_A_QUESTION)) {
      if (this.governing.length && !dispute && exempting(game, passage)) continue;
      this.govern(passage, claim);
      if (sum(this.governing.map((excerpt) => size(excerpt.hit.text))) > LONGEST_RULING) break;
    }
    this.addContext();
  }

  addNearest() {
    for (const passage of take(this.game.ranked(), MOST_NEAREST)) {
      this.governing.push(this.cut(passage));
      this.lay(this.governing.at(-1), "nearest", this.reason("nearest", { words: this.words(passage) }));
    }
  }

  elsewhere() {
    return [...new Set(this.links("elsewhere").map((link) => link.label))];
  }
}
