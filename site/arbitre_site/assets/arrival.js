// Arriving at a rule: follows an old address, and marks the words that were searched for.
"use strict";
(({ element, fold }) => {
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;
  const given = new URLSearchParams(location.search);

  function target() {
    const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
    return id ? document.getElementById(id) : null;
  }

  function follow() {
    const forward = target()?.matches(".forward") && target().querySelector("[data-follow]");
    if (forward) location.replace(forward.href);
    return forward;
  }

  function mark(scope, wanted) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((each) => !each.parentElement.closest(".backlinks, .entry-links, .tag"))) {
      const found = [...text.data.matchAll(WORD)].filter(([word]) => wanted.has(fold(word)));
      for (const { 0: word, index } of found.reverse()) {
        text.splitText(index + word.length);
        text.splitText(index).replaceWith(element("mark", word));
      }
    }
    return scope.querySelector("mark");
  }

  function arrive(rule) {
    const wanted = new Set(fold(given.get("mark") ?? "").match(WORD));
    // A passage can begin at this rule and run on into its neighbours.
    const first = wanted.size && (mark(rule, wanted) ?? mark(rule.parentElement.closest(".rule") ?? rule, wanted));
    rule.scrollIntoView();
    if (first && first.getBoundingClientRect().bottom > innerHeight * 0.8) first.scrollIntoView({ block: "center" });
  }

  addEventListener("hashchange", follow);
  if (follow() || !location.hash) return;
  const returning = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (target()) {
    if (!returning) arrive(target());
  } else {
    // An anchor that this page never had: search for its words.
    const box = document.querySelector("[role=search] [name=q]");
    box.value = location.hash.match(WORD)?.join(" ") ?? "";
    box.dispatchEvent(new Event("input"));
  }
})(Arbitre);
