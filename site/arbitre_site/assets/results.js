// Hits as the slots of templates/results.html, just as views/results.py fills them.
"use strict";
Arbitre.results = (({ root, words, notes, element, lines, stamp, load, queryString, illustrate }) => {
  const [EXCERPT_LENGTH, EXCERPT_LEAD, MOST_MARKS] = [300, 70, 8];
  const QUOTING = `.conditions li, ${["title", "crumbs", "text", "place", "preview"].map((slot) => `[data-slot=${slot}]`)}`;
  const ENTRY_PAGES = { term: "glossary.html", card: "cards.html" };

  const documentOf = (id) => id?.split("/", 2).join("/");

  function address(id, query, folder = "rules") {
    const [game, name, ...anchor] = id.split("/");
    const [kind, ...entry] = name.split(":");
    const page = anchor.length ? `${folder}/${name}.html` : ENTRY_PAGES[kind];
    return `${root}games/${game}/${page}${query}#${anchor.length ? anchor.join("/") : entry.join(":")}`;
  }

  // Offsets count code points, so a text is handled as an array of them.
  const wordsAt = (letters, spans) => new Set(spans.map((span) => letters.slice(...span).join("").toLowerCase()));

  // A card's text stops before its list's own keys, unless the words were found only among those.
  function withoutFields({ type, text, highlights }) {
    const own = [...(type === "card" ? text.split(/\n[a-z][A-Za-z_]* : /)[0] : text)];
    return highlights[0]?.[0] >= own.length ? [...text] : own;
  }

  function excerpt(letters, spans) {
    let [start, best] = [0, 0];
    for (const opening of [0, ...spans.map(([low]) => Math.max(0, low - EXCERPT_LEAD))]) {
      const inside = spans.filter(([low, high]) => opening <= low && high <= opening + EXCERPT_LENGTH);
      const { size } = wordsAt(letters, inside);
      if (size > best) [start, best] = [opening, size];
    }
    let end = Math.min(letters.length, start + EXCERPT_LENGTH);
    while (start && /\S/.test(letters[start - 1])) start--;
    const first = spans.find(([low]) => low >= start)?.[0] ?? start;
    const line = letters.slice(0, first).lastIndexOf("\n") + 1;
    if (start && line >= start - EXCERPT_LEAD) start = line;
    while (end < letters.length && /\S/.test(letters[end])) end++;
    const before = start && letters[start - 1] !== "\n" ? "… " : "";
    const moved = spans.filter(([low, high]) => start <= low && high <= end).map((span) => span.map((at) => at - start + before.length));
    return lines(before + letters.slice(start, end).join("").trimEnd() + (end < letters.length ? " …" : ""), moved);
  }

  function amendments(game, amended) {
    const known = amended.flatMap(({ id }) => notes.get(game).amendments[id] ?? []);
    return known.map((note) => stamp("amendment", { ...note, text: lines(note.text), href: root + note.path }));
  }

  const question = (each) => stamp("frequent", { question: each.question, href: address(each.rule, "") });

  // The link to the hit's lines on their printed page.
  function printed({ rule, rules }, known) {
    if (!known.printed.includes(documentOf(rule))) return "";
    const [from, to] = [rules[0], rules.at(-1)].map((end) => end !== rule && end?.split("/").slice(2).join("/"));
    return address(rule, queryString({ from, to }), "pages");
  }

  // The template `name`, filled for a hit, with its icons and the link to its page.
  function stamped(name, filled, hit) {
    const node = stamp(name, filled);
    for (const link of node.querySelectorAll(".printed")) Object.assign(link, { href: filled.printed, hidden: !filled.printed });
    for (const block of node.querySelectorAll(QUOTING)) illustrate(block, hit.game, hit.rules);
    return node;
  }

  function slots(hit, game) {
    const known = notes.get(hit.game);
    const letters = [...hit.text];
    const marks = [...wordsAt(letters, hit.highlights)].slice(0, MOST_MARKS).join(" ");
    return {
      href: address((hit.type === "term" && hit.rule) || hit.id, marks && `?mark=${encodeURIComponent(marks)}`),
      title: hit.title || hit.citation,
      game: hit.game !== game && known.title,
      crumbs: hit.path.join(" › "),
      type: words[`type_${hit.type}`] ?? known.kinds[documentOf(hit.id)],
      guessed: known.guessed.includes(hit.id) && !hit.title.includes(words.guessed) && words.guessed,
      amended: hit.amended.length && words.amended,
      text: excerpt(withoutFields(hit), hit.highlights),
      printed: printed(hit, known),
      page: hit.citation.match(/, (p\. \d+)$/)?.[1],
      amendments: amendments(hit.game, hit.amended),
    };
  }

  function notices(hits) {
    const texts = hits.map((hit) => notes.get(hit.game).notices[documentOf(hit.rule)]);
    return [...new Set(texts.filter(Boolean))].map((text) => element("p", text, { className: "notice" }));
  }

  const loadNotes = (games) => Promise.all(games.map((game) => load(`games/${game}/notes.js`)));

  return { slots, stamped, amendments, question, notices, loadNotes };
})(Arbitre);
