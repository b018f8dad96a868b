// What the Python side gets from its language.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const largest = (values) => [...values].reduce((most, value) => Math.max(most, value), 0);
export const range = (start, end) => Array.from({ length: end - start }, (_, step) => start + step);
export const pairwise = (items) => items.slice(1).map((item, place) => [items[place], item]);

export function accumulate(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

// Numbers, strings, booleans, or arrays of them.
export function compare(one, other) {
  if (!Array.isArray(one)) return one < other ? -1 : one > other ? 1 : 0;
  return one.reduce((order, value, place) => order || compare(value, other[place]), 0);
}

export function sorted(items, key = (item) => item) {
  const keyed = Array.from(items, (item) => [key(item), item]);
  return keyed.sort((one, other) => compare(one[0], other[0])).map((pair) => pair[1]);
}

export function* take(items, count) {
  if (count < 1) return;
  for (const item of items) {
    yield item;
    if (--count < 1) return;
  }
}

export function setDefault(map, key, value) {
  if (!map.has(key)) map.set(key, value);
  return map.get(key);
}

export const addTo = (map, key, value) => map.set(key, (map.get(key) ?? 0) + value);
export const raiseTo = (map, key, value) => map.set(key, Math.max(map.get(key) ?? 0, value));

// Offsets into a passage count code points, as in Python, where JavaScript counts UTF-16 units.
const SURROGATE = /[\ud800-\udfff]/;
export const size = (text) => (SURROGATE.test(text) ? [...text].length : text.length);
export const slice = (text, start, end) =>
  SURROGATE.test(text) ? [...text].slice(start, end).join("") : text.slice(start, end);
