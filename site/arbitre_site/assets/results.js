// Hits as the slots of templates/results.html, just as views/results.py fills them.
"use strict";
Arbitre.results = (({ root, words, notes, element, stamp, load }) => {
  const [EXCERPT_LENGTH, EXCERPT_LEAD, MOST_MARKS] = [300, 70, 8];
  const ENTRY_PAGES = { term: "glossary.html", card: "cards.html" };

  function address(id, query) {
    const [game, name, ...anchor] = id.split("/");
    const [kind, ...entry] = name.split(":");
    const page = anchor.length ? `rules/${name}.html` : ENTRY_PAGES[kind];
    return `${root}games/${game}/${page}${query}#${anchor.length ? anchor.join("/") : entry.join(":")}`;
  }

  // Offsets count code points, so texts are handled as arrays of them.
  function marked(letters, spans, start = 0, end = letters.length) {
    const pieces = [];
    for (const [low, high] of spans) {
      if (low < start || high > end) continue;
      pieces.push(letters.slice(start, low).join(""), element("mark", letters.slice(low, high).join("")));
      start = high;
    }
    return [...pieces, letters.slice(start, end).join("")];
  }

  const wordsAt = (letters, spans) => new Set(spans.map((span) => letters.slice(...span).join("").toLowerCase()));

  function excerpt(letters, spans) {
    let [start, best] = [0, 0];
    for (const opening of [0, ...spans.map(([low]) => Math.max(0, low - EXCERPT_LEAD))]) {
      const inside = spans.filter(([low, high]) => opening <= low && high <= opening + EXCERPT_LENGTH);
      const { size } = wordsAt(letters, inside);
      if (size > best) [start, best] = [opening, size];
    }
    let end = Math.min(letters.length, start + EXCERPT_LENGTH);
    while (start && /\S/.test(letters[start - 1])) start--;
    while (end < letters.length && /\S/.test(letters[end])) end++;
    return [start && "… ", ...marked(letters, spans, start, end), end < letters.length && " …"];
  }

  function slots(hit, game) {
    const known = notes.get(hit.game);
    const letters = [...hit.text];
    const marks = [...wordsAt(letters, hit.highlights)].slice(0, MOST_MARKS).join(" ");
    const amendments = hit.amended.map(({ id }) => known.amendments[id]).filter(Boolean);
    return {
      href: address(hit.id, marks && `?mark=${encodeURIComponent(marks)}`),
      title: hit.title || hit.citation,
      game: hit.game !== game && known.title,
      crumbs: hit.path.join(" › "),
      type: words[`type_${hit.type}`],
      guessed: known.guessed.includes(hit.id) && !hit.title.includes(words.guessed) && words.guessed,
      amended: hit.amended.length && words.amended,
      text: excerpt(letters, hit.highlights),
      amendments: amendments.map((note) => stamp("amendment", { ...note, href: root + note.path })),
    };
  }

  function notices(hits) {
    const texts = hits.map((hit) => notes.get(hit.game).notices[hit.rule?.split("/", 2).join("/")]);
    return [...new Set(texts.filter(Boolean))].map((text) => element("p", text, { className: "notice" }));
  }

  const loadNotes = (games) => Promise.all(games.map((game) => load(`games/${game}/notes.js`)));

  return { marked, slots, notices, loadNotes };
})(Arbitre);
