// All that a hit or an answer shows of a passage. A search reads ten of them, so each is unpacked on demand.
import { BREAK } from "python:arbitre_kb.index.game_index";
import { AS_SPELT, CAPITALISED, IN_CAPITALS } from "python:arbitre_site.static_index.packing";
import { accumulate, size } from "./builtins.js";
import { frontDecoded, numbersOf } from "./lines.js";

function printed(spelling, printing) {
  if (printing === AS_SPELT) return spelling;
  if (printing === CAPITALISED) return spelling[0].toUpperCase() + spelling.slice(1);
  return printing === IN_CAPITALS ? spelling.toUpperCase() : printing;
}

export class Records {
  constructor(index, packed) {
    Object.assign(this, { index, packed, read: [] });
    for (const name of ["labels", "rules", "citations", "conditions"]) this[name] = frontDecoded(packed[name]);
    this.firstParts = accumulate([0, ...packed.partSteps.map((steps) => steps.length)]);
  }

  get(passage) {
    if (this.read[passage]) return this.read[passage];
    const [authority, date, ...path] = this.labels[passage].split("\t");
    const [title, entry] = path.splice(-2);
    const links = this.packed.links[passage].map(([kind, start, end, passage, label, authority, date]) => {
      return { kind, start, end, passage, label, authority, date };
    });
    const [body, parts] = [this.packed.bodies[passage], this.parts(passage)];
    const labels = { title, path, entry, authority, date: date || null };
    return (this.read[passage] = { ...this.text(passage), ...labels, body, parts, links });
  }

  // The text, and the span of each of its words.
  text(passage) {
    const stream = this.index.streams[passage];
    const words = stream.slice(stream.indexOf(BREAK)).filter((word) => word !== BREAK);
    let [text, end] = ["", 0];
    const spans = numbersOf(this.packed.texts[passage]).map((shape, rank) => {
      const [before, printing] = this.packed.shapes[shape];
      const word = printed(this.index.spellings[words[rank]], printing);
      const start = end + size(before);
      text += before + word;
      return [start, (end = start + size(word))];
    });
    return { text, spans };
  }

  parts(passage) {
    return accumulate(this.packed.partSteps[passage]).map((start, rank) => {
      const part = this.firstParts[passage] + rank;
      const conditions = this.conditions[part].split("\t").filter(Boolean);
      return { start, rule: this.rules[part] || null, citation: this.citations[part], conditions };
    });
  }
}

// The last part that starts there or before; or else the first.
export const partAt = ({ parts }, offset) => parts.findLast((part) => part.start <= offset) ?? parts[0];
