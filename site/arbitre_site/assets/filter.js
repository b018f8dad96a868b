// Filters the list of games in place, and keeps the filter in the address.
"use strict";
(({ fold, queryString }) => {
  const form = document.querySelector("[data-filter]");
  const box = form.elements.text;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = new Map(all("[data-item]").map((item) => [item, fold(item.textContent)]));

  function apply() {
    const words = fold(box.value).split(/\s+/);
    for (const [item, name] of names) item.hidden = !words.every((word) => name.includes(word));
    for (const group of all("[data-group]")) group.hidden = !group.querySelector("[data-item]:not([hidden])");
    for (const link of all("[data-group-link]")) link.hidden = document.getElementById(link.hash.slice(1)).hidden;
    document.querySelector("[data-no-match]").hidden = [...names.keys()].some((item) => !item.hidden);
  }

  form.addEventListener("input", apply);
  form.addEventListener("change", () => history.replaceState(null, "", location.pathname + queryString({ text: box.value.trim() })));
  form.addEventListener("submit", (event) => (event.preventDefault(), box.blur()));

  box.value = new URLSearchParams(location.search).get("text") ?? "";
  if (box.value) apply();
})(Arbitre);
