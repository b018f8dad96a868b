// What every page shares: its settings, the way to search, and slots to fill.
"use strict";
window.Arbitre = (() => {
  const part = (name) => document.getElementById(`:${name}`);
  const data = (name) => JSON.parse(part(name).textContent);
  const config = data("config");
  const { words, live } = config;
  const root = new URL(config.root, location.href).href;
  const lang = document.documentElement.lang;
  const LONGEST_QUERY = 2000;

  const typeset = (piece) => (typeof piece === "string" ? piece.replace(/« | [:;!?»]/g, (pair) => pair.replace(" ", "\u00a0")) : piece);

  function element(tag, content, properties) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...[content].flat());
    return node;
  }

  // A quotation, one block a line, as prose.py sets it. Offsets count code points.
  function lines(text, spans = [], wrap = (_, content) => element("mark", content)) {
    let offset = 0;
    return text.split("\n").flatMap((line) => {
      const [letters, start] = [[...typeset(line)], offset];
      offset += letters.length + 1;
      let done = line.search(/[^ ]/);
      if (!line.trim()) return [];
      const kind = /^ *(?:•|[\p{L}\p{N}]{1,3}[.)/]) /u.test(line) ? " listed" : "";
      const block = element("span", [], { className: `line depth-${Math.min(done >> 1, 7)}${kind}` });
      for (const span of spans) {
        const [low, high] = [Math.max(span[0] - start, done), Math.min(span[1] - start, letters.length)];
        if (low >= high) continue;
        block.append(letters.slice(done, low).join(""), wrap(span, letters.slice(low, high).join("")));
        done = high;
      }
      block.append(letters.slice(done).join(""));
      return [block, "\n"];
    });
  }

  // Strings become text nodes: nothing here ever parses HTML.
  function fill(node, slots) {
    for (const link of node.querySelectorAll("[data-link]")) if (slots.href) link.href = slots.href;
    for (const slot of node.querySelectorAll("[data-slot]")) {
      slot.replaceChildren(...[slots[slot.dataset.slot]].flat().filter(Boolean).map(typeset));
    }
    return node;
  }

  const stamp = (name, slots) => fill(part(name).content.firstElementChild.cloneNode(true), slots);

  const loading = new Map();
  function load(path) {
    if (!loading.has(path)) {
      const done = new Promise((onload, reject) => {
        const onerror = () => (loading.delete(path), reject(new Error(words.unavailable)));
        document.head.append(element("script", [], { src: root + path + config.version, onload, onerror }));
      });
      loading.set(path, done);
    }
    return loading.get(path);
  }

  function queryString(values) {
    const text = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
    return text && `?${text}`;
  }

  let engine;
  async function openEngine() {
    await load("assets/engine.js");
    return (engine ??= await ArbitreEngine.open(root, words.unavailable));
  }

  async function request(verb, q, options) {
    if ([...q].length > LONGEST_QUERY) throw new Error(words.too_long);
    if (!live) return (await openEngine())[verb](q, options);
    const response = await fetch(`${root}api/${verb}${queryString({ q, ...options })}`).catch(() => null);
    const body = await response?.json().catch(() => null);
    if (!body || !response.ok) throw new Error(body?.error ?? words.unavailable);
    return body;
  }

  function warmUp(game) {
    if (!live) openEngine().then((opened) => game && opened.prepare(game)).catch(() => {});
    if (game) load(`games/${game}/notes.js`).catch(() => {});
  }

  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/œ/g, "oe").replace(/[’ʼ]/g, "'");

  const offered = (field) => [...(field.list ?? field).options].filter((option) => !option.hidden);

  function gameCalled(field, name) {
    const wanted = fold(name.trim());
    return offered(field).find((each) => each.value === wanted || fold(each.text) === wanted)?.value;
  }

  // Shows the game that an address names. A menu is given an unknown one too, so that it is refused, not ignored.
  function nameGame(form, name) {
    const field = form.elements.game;
    if (!field) return;
    const known = name?.trim() ? gameCalled(field, name) : "";
    if (known === undefined && field.options) field.add(Object.assign(new Option(name), { hidden: true }));
    field.value = known ?? name;
  }

  // The game that a form is about: the page's own, or the one that its menu names, by id or by title.
  function chosenGame(form) {
    const field = form.elements.game;
    if (!field?.value.trim()) return config.game || undefined;
    const game = gameCalled(field, field.value);
    if (!game) throw new Error(words.unknown_game.replace("{}", () => field.value));
    return game;
  }

  addEventListener("click", ({ target }) => target.closest?.("[data-print]") && print());

  // Unlike decodeURIComponent, this takes a stray % as it is.
  const decoded = (text) => new URLSearchParams(`text=${text.replace(/[&+]/g, encodeURIComponent)}`).get("text");
  const anchor = () => decoded(location.hash.slice(1));
  // Without the hash that ends a rule's anchor, which no text holds.
  const addressWords = (name) => name.replace(/-(?=[a-f]*\d)[\da-f]{6}(_\d+)?$/, "").match(/[\p{L}\p{N}\p{M}]+/gu)?.join(" ") ?? "";

  // An anchor whose words were deleted is published as a fingerprint only: FNV-1a, as in addresses.py.
  function concealed(name) {
    const digest = new TextEncoder().encode(name).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
    return `was-${(digest >>> 0).toString(16).padStart(8, "0")}`;
  }

  // A citation ends with its page, which leads to the printed one.
  function cited(citation, printed) {
    const [, before, page] = (printed && citation.match(/^(.*, )(p\. \d+)$/s)) || [];
    return page ? [before, element("a", page, { href: printed })] : citation;
  }

  // With no network, an icon falls back on its name and a cover on its initials.
  addEventListener("error", ({ target }) => target.matches?.(".glyph, .cover img") && target.replaceWith(target.alt), true);

  const fieldNotice = ({ unknown, known }) =>
    [words.unknown_field.replace("{}", () => unknown.join(", ")), known.length ? words.known_fields.replace("{}", () => known.join(", ")) : ""].join(" ").trim();

  const [notes, illustrations] = [new Map(), new Map()];
  return {
    part, data, config, words, root, lang, notes, element, lines, fill, stamp, load, queryString, request, warmUp, fold, chosenGame,
    nameGame, illustrations, decoded, anchor, addressWords, concealed, cited, fieldNotice,
  };
})();
