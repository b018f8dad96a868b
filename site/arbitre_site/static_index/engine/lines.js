// Sorted lists of lines, as the index keeps its words, links and names.
import { NOTHING_SHARED } from "python:arbitre_site.static_index.packing";
import { range } from "./builtins.js";

export const decoded = (before, coded) => before.slice(0, coded.charCodeAt(0) - NOTHING_SHARED) + coded.slice(1);

export function frontDecoded(coded) {
  let line = "";
  const lines = coded ? coded.split("\n") : [];
  return lines.map((each) => (line = decoded(line, each)));
}

export function keyedLines([keys, rests]) {
  const following = rests.split("\n");
  return frontDecoded(keys).map((key, place) => key + following[place]);
}

export const numbersOf = (coded) =>
  typeof coded === "string" ? Array.from(coded, (each) => each.charCodeAt(0) - NOTHING_SHARED) : coded;

export function bisect(lines, sought) {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle] < sought) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const equalTo = (lines, line) => range(bisect(lines, line), bisect(lines, `${line}\0`));
export const startingWith = (lines, prefix) => range(bisect(lines, prefix), bisect(lines, `${prefix}\uffff`));
export const goesOn = (lines, terms) => lines[bisect(lines, `${key(terms)} `)]?.startsWith(`${key(terms)} `);
export const key = (terms) => terms.join(" ");

// In lines of tab-separated fields, the other fields of those that begin with `first`.
export const rows = (lines, first) =>
  startingWith(lines, `${first}\t`).map((place) => lines[place].split("\t").slice(1));
