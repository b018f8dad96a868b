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
        document.head.append(element("script", [], { src: root + path, onload, onerror }));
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

  // The game that a form is about: the page's own, or the one that its menu names, by id or by title.
  function chosenGame(form) {
    const field = form.elements.game;
    if (!field?.list || !field.value.trim()) return config.game || field?.value.trim() || undefined;
    const name = fold(field.value.trim());
    const option = [...field.list.options].find((each) => each.value === name || fold(each.text) === name);
    if (!option) throw new Error(words.unknown_game.replace("{}", () => field.value));
    return option.value;
  }

  addEventListener("click", ({ target }) => target.closest?.("[data-print]") && print());

  if (!live && location.protocol.startsWith("http")) {
    document.head.append(element("link", [], { rel: "manifest", href: `${root}manifest.webmanifest` }));
    // After the page has settled, so that the offline copy never competes with a first search.
    const keep = async () => {
      await navigator.serviceWorker.register(`${root}sw.js`);
      (await navigator.serviceWorker.ready).active.postMessage(config.game);
    };
    addEventListener("load", () => setTimeout(() => keep().catch(() => {}), 1000));
  }

  const notes = new Map();
  return { part, data, config, words, root, lang, notes, element, lines, fill, stamp, load, queryString, request, warmUp, fold, chosenGame };
})();
