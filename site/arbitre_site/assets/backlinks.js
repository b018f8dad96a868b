// « et 14 autres »: a long list of citing rules is fetched whole when the reader asks for it.
"use strict";
(({ config, root, words, element, load }) => {
  function listed(cited) {
    const { rules, cited: lists } = Arbitre.backlinks;
    const documents = new Map();
    for (const [title, path, label, opening] of lists[cited].map((rank) => rules[rank])) {
      if (!documents.has(title)) documents.set(title, element("ul", []));
      documents.get(title).append(element("li", [element("a", label, { href: root + path }), " ", element("span", opening)]));
    }
    return [...documents].flatMap(([title, list]) => [element("p", title), list]);
  }

  addEventListener("click", async ({ target }) => {
    const cited = target.dataset?.cited;
    if (!cited) return;
    const holder = target.parentElement;
    const shown = holder.querySelectorAll("a").length;
    try {
      await load(`games/${config.game}/data/backlinks.js`);
    } catch {
      return void (target.textContent = words.not_loaded);
    }
    holder.replaceChildren(...listed(cited));
    holder.querySelectorAll("a")[shown].focus({ preventScroll: true });
  });
})(Arbitre);
