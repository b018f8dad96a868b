// Puts each icon of a quotation in place of its ◆ or its [token], just as views/pictures.py and tokens.py do.
"use strict";
Arbitre.illustrate = (({ root, element, load, illustrations }) => {
  const [ICON, CONTEXT_CHARS] = ["◆", 12];
  const TOKEN = /[[{][\p{L}\p{N}_/-]+[\]}]/gu;
  const squeezed = (text) => [...text.replace(/[\s…]/g, "")];

  function around(text, offset) {
    const [before, after] = [text.slice(0, offset).split("\n").pop(), text.slice(offset + 1).split("\n")[0]];
    return [squeezed(before).slice(-CONTEXT_CHARS).join(""), squeezed(after).slice(0, CONTEXT_CHARS).join("")];
  }

  const fits = (icon, before, after) =>
    (before.endsWith(icon.before) || icon.before.endsWith(before)) && (after.startsWith(icon.after) || icon.after.startsWith(after));

  function iconsOf(text, rules, known) {
    const waiting = rules.flatMap((rule) => known[rule] ?? []);
    return [...text.matchAll(ICON)].map(({ index }) => {
      const context = around(text, index);
      const place = waiting.findIndex((icon) => fits(icon, ...context));
      if (place >= 0) return waiting.splice(0, place + 1).pop();
      const others = Object.values(known).flat().filter((icon) => fits(icon, ...context));
      return new Set(others.map((icon) => icon.path)).size === 1 ? others.pop() : null;
    });
  }

  function image(icon) {
    if (!icon?.path) return icon?.name ? element("span", icon.name, { className: "tag" }) : ICON;
    const { width, height, name, path } = icon;
    return element("img", [], { className: "glyph", loading: "lazy", src: root + path, width, height, alt: name || ICON, title: name });
  }

  function textNodes(block) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts;
  }

  function replace(block, found) {
    for (const text of textNodes(block).filter((each) => each.data.includes(ICON))) {
      text.replaceWith(...text.data.split(ICON).flatMap((piece, rank) => (rank ? [image(found.shift()), piece] : piece)));
    }
  }

  // A token may span several nodes, when its words are among those found.
  function replaceTokens(block, symbols) {
    for (const { 0: token, index } of [...block.textContent.matchAll(TOKEN)].reverse()) {
      if (!symbols[token]) continue;
      const range = new Range();
      let start = 0;
      for (const text of textNodes(block)) {
        if (start <= index) range.setStart(text, Math.min(index - start, text.length));
        if (start < index + token.length) range.setEnd(text, Math.min(index + token.length - start, text.length));
        start += text.length;
      }
      const { word, ...picture } = symbols[token];
      range.deleteContents();
      range.insertNode(picture.path ? image({ ...picture, name: word }) : element("span", word, { className: "token" }));
    }
  }

  // The text is shown first: its icons follow, if they can be had. `block` quotes `rules`, which are ids.
  return async (block, game, rules) => {
    if (!block.textContent.includes(ICON) && !block.textContent.match(TOKEN)) return;
    await load(`games/${game}/data/illustrations.js`).catch(() => {});
    if (!illustrations.has(game)) return;
    const { icons, symbols } = illustrations.get(game);
    replace(block, iconsOf(block.textContent, rules, icons));
    replaceTokens(block, symbols);
  };
})(Arbitre);
