// Figures: those that a quotation brings, and any of them opened over the page, to zoom in on.
"use strict";
(({ root, notes, illustrations, element, words, load, layer, zoomable }) => {
  const [MOST_ZOOM, MOST_QUOTED] = [4, 3];

  // An answer is worth showing even without its figures.
  Arbitre.loadFigures = (games) =>
    Promise.allSettled(games.filter((game) => notes.get(game).has_figures).map((game) => load(`games/${game}/data/illustrations.js`)));

  Arbitre.figuresOf = ({ game, rules }) => {
    const found = new Map(rules.flatMap((rule) => illustrations.get(game)?.figures[rule] ?? []).map((each) => [each.path, each]));
    return [...found.values()].slice(0, MOST_QUOTED).map(({ path, width, height, caption, words: inside }) => {
      const image = element("img", [], { loading: "lazy", src: root + path, width, height, alt: inside || caption || words.figure });
      const link = element("a", image, { href: root + path, style: `--width:${width};--height:${height}` });
      link.dataset.enlarge = "";
      return element("figure", [link, caption && element("figcaption", caption)]);
    });
  };

  function enlarge(link) {
    const small = link.querySelector("img");
    const [width, height] = ["width", "height"].map((side) => Number(small.getAttribute(side)));
    const image = element("img", [], { src: link.href, alt: small.alt, width, height });
    const frame = element("div", image, { className: "frame", tabIndex: 0, autofocus: true });
    const caption = element("p", link.closest("figure")?.querySelector("figcaption")?.textContent ?? "");
    const button = element("button", words.close, { className: "quiet" });
    const dialog = element("dialog", [frame, element("div", [caption, button], { className: "caption" })]);
    Object.assign(dialog, { className: "enlarged", ariaLabel: small.alt });
    document.body.append(dialog);
    dialog.showModal();
    const whole = () => Math.min(frame.clientWidth, (frame.clientHeight * width) / height, MOST_ZOOM * width);
    const zoom = zoomable(frame, image, { narrowest: whole, widest: () => Math.max(MOST_ZOOM * whole(), 2 * width) });
    // A wide picture already fills a phone's width in the text: larger means wider than the screen.
    const tallest = (frame.clientHeight * width) / height;
    zoom.resize(Math.min(1.8 * small.clientWidth, tallest, width));
    frame.scrollLeft = 0;
    const close = layer(() => (dialog.close(), dialog.remove()));
    dialog.onclose = button.onclick = close;
    frame.onclick = ({ target }) => target === frame && close();
  }

  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[data-enlarge]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    enlarge(link);
  });
  // With no network, a figure that was not kept says so, in place of a broken image.
  addEventListener("error", ({ target }) => {
    target.closest?.("a[data-enlarge]")?.replaceWith(element("p", words.figure_missing, { className: "aside absent" }));
  }, true);
})(Arbitre);
