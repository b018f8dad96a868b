// Optimal string alignment, as RapidFuzz computes it: an edit adds, drops, changes or swaps letters.
import { sorted } from "./builtins.js";

let [older, last, row] = [[], [], []];

// More than `reach` as soon as that is certain.
function edits(one, other, reach) {
  for (let j = 0; j <= other.length; j++) row[j] = j;
  for (let i = 1; i <= one.length; i++) {
    const spare = older;
    older = last;
    last = row;
    row = spare;
    let fewest = (row[0] = i);
    for (let j = 1; j <= other.length; j++) {
      let cost = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1]) {
        cost = Math.min(cost, older[j - 2] + 1);
      }
      fewest = Math.min(fewest, (row[j] = cost));
    }
    if (fewest > reach) return fewest;
  }
  return row[other.length];
}

// One bit a letter. Each letter that only one of two words holds costs an edit, which rules most words out.
function lettersOf(word) {
  let letters = 0;
  for (let place = 0; place < word.length; place++) letters |= 1 << word.charCodeAt(place);
  return letters;
}

function exceeds(bits, count) {
  for (; bits && count; count--) bits &= bits - 1;
  return bits !== 0;
}

// Of the words within `reach` edits, the nearest, then the earliest.
export function nearest(typed, words, reach, limit) {
  const [near, own] = [[], lettersOf(typed)];
  words.forEach((word, entry) => {
    if (Math.abs(word.length - typed.length) > reach) return;
    const letters = lettersOf(word);
    if (exceeds(own & ~letters, reach) || exceeds(letters & ~own, reach)) return;
    const count = edits(typed, word, reach);
    if (count <= reach) near.push({ word, edits: count, entry });
  });
  return sorted(near, (each) => each.edits).slice(0, limit);
}
