// Arriving at a rule: follows an old address, and marks the words that were searched for.
"use strict";
(({ element, fold, anchor, addressWords, concealed }) => {
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;
  const given = new URLSearchParams(location.search);

  const target = () => document.getElementById(anchor());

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

  // An anchor that is not on this page is in another chapter, or else its words are searched for.
  async function lookElsewhere(leaving) {
    if (await leaving) return;
    const former = document.getElementById(concealed(anchor()));
    if (former) {
      const search = former.querySelector("[data-search]");
      if (search) search.search = new URLSearchParams({ q: addressWords(anchor()) });
      return location.replace(`#${former.id}`);
    }
    if (await window.toChapter?.(`#${concealed(anchor())}`)) return;
    const book = document.querySelector(".running") && document.querySelector("[data-address]").dataset.address;
    // Only once, in case the book's own address sends it back here.
    if (book && !given.has("moved")) return location.replace(`${book}?${given}&moved${location.hash}`.replace("?&", "?"));
    const box = document.querySelector("[role=search] [name=q]");
    box.value = addressWords(anchor());
    box.dispatchEvent(new Event("input"));
  }

  // Going back to an anchor of this page, Chromium scrolls to that anchor, not to where the reader had got to.
  addEventListener("click", ({ target }) => target.closest?.("a[href]") && history.replaceState({ ...history.state, scrollY }, ""));
  addEventListener("popstate", () => {
    const { scrollY: top, ...rest } = history.state ?? {};
    if (top === undefined) return;
    history.replaceState(rest, "");
    setTimeout(() => scrollTo({ top }));
  });

  addEventListener("hashchange", () => follow() || !anchor() || target() || lookElsewhere(window.toChapter?.()));
  if (follow() || !anchor()) return;
  const returning = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!target()) lookElsewhere(window.leaving);
  else if (!returning) Promise.resolve(window.leaving).then(() => arrive(target()));
})(Arbitre);
