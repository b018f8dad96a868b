// Filters a list in place (terms, cards, games), and keeps the filter in the address.
"use strict";
(({ fold }) => {
  const form = document.querySelector("[data-filter]");
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const items = all("[data-item]");
  const texts = new Map();

  function text(item) {
    if (!texts.has(item)) {
      const parts = all("[data-words]", item);
      texts.set(item, fold((parts.length ? parts : [item]).map((part) => part.textContent).join(" ")));
    }
    return texts.get(item);
  }

  function fits(item, [name, value]) {
    if (name === "text") return item.dataset.item !== "unfiltered" && fold(value).split(/\s+/).every((word) => text(item).includes(word));
    if (name === "type") return item.dataset.type === value;
    return all("[data-field]", item).some(({ dataset }) => `field:${dataset.field}` === name && dataset.value === value);
  }

  function apply() {
    const filters = [...new FormData(form)].filter(([, value]) => value.trim());
    for (const item of items) item.hidden = !filters.every((filter) => fits(item, filter));
    for (const group of all("[data-group]")) group.hidden = !group.querySelector("[data-item]:not([hidden])");
    for (const link of all("[data-group-link]")) link.hidden = document.getElementById(link.hash.slice(1)).hidden;
    document.querySelector("[data-no-match]").hidden = items.some((item) => !item.hidden);
    return filters;
  }

  form.addEventListener("input", apply);
  form.addEventListener("change", () => {
    const query = String(new URLSearchParams(apply()));
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
  });
  form.addEventListener("submit", (event) => (event.preventDefault(), form.elements.text.blur()));

  const given = [...new URLSearchParams(location.search)].filter(([name]) => form.elements.namedItem(name));
  for (const [name, value] of given) form.elements.namedItem(name).value = value;
  if (given.some(([name]) => name.startsWith("field:"))) form.querySelector("details").open = true;
  if (given.length) apply();
})(Arbitre);
