// A list of terms or of cards, of any length. The page holds the first entries; the others are loaded as wanted.
"use strict";
Arbitre.entries = (({ config, data, fold, load, anchor }) => {
  const [STEP, FEWEST_LETTERS_IN_TEXTS] = [30, 3];
  const { name, starts, total, words } = data("entries");
  const [list, more, form] = ["entries", "more", "filter"].map((role) => document.querySelector(`[data-${role}]`));
  const status = form.querySelector(".status");
  const first = [...list.children];
  const nodes = new Map(first.filter((node) => node.id).map((node) => [node.id, node]));
  const isWhole = more.hidden;
  const files = new Map();

  async function file(part) {
    await load(`games/${config.game}/data/${name}-${part}.js`);
    return files.get(typeof part === "number" ? `batch-${part}` : part);
  }

  // The entry as the site rendered it, with every text of the game already escaped; or undefined.
  const batches = new Map();
  async function rendered(id) {
    const rank = Math.max(0, starts.findLastIndex((start) => start <= id));
    const innerHTML = await file(rank);
    if (!batches.has(rank)) {
      const { children } = Object.assign(document.createElement("template"), { innerHTML }).content;
      batches.set(rank, new Map([...children].map((node) => [node.id, node])));
    }
    return batches.get(rank).get(id)?.cloneNode(true);
  }

  // An entry that has only its name gets the rest once that can be seen.
  async function complete(node) {
    const waiting = node.querySelector("[data-waiting]");
    if (!waiting || node.open === false) return;
    try {
      const whole = await rendered(node.id);
      if (waiting.parentElement.parentElement === node) node.lastElementChild.replaceWith(whole.lastElementChild);
      node.querySelector("[data-slot=cost]")?.replaceWith(whole.querySelector("[data-slot=cost]"));
    } catch {
      waiting.textContent = Arbitre.words.not_loaded;
    }
  }
  const watcher = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && complete(each.target)), { rootMargin: "400px" });
  list.addEventListener("toggle", ({ target }) => target.parentElement === list && complete(target), true);

  function entry(id, make) {
    if (!nodes.has(id)) watcher.observe(nodes.set(id, Object.assign(make(), { id })).get(id));
    return nodes.get(id);
  }

  // `nodesOf` gives the elements for one of `places`. A page that came whole stays so.
  function show(places, nodesOf, count = isWhole ? total : STEP) {
    list.replaceChildren(...places.slice(0, count).flatMap(nodesOf));
    document.querySelector("[data-no-match]").hidden = places.length > 0;
    more.hidden = places.length <= count;
    more.onclick = () => {
      list.append(...places.slice(count, (count += 2 * STEP)).flatMap(nodesOf));
      more.hidden = places.length <= count;
    };
  }

  const singular = (text) => text.replace(/(?<=[^ |][^ |e])aux(?![^ |])/g, "al").replace(/(?<=[^ |]{2})[sx](?![^ |])/g, "");
  const withoutAnd = (text) => text.replace(/ et(?= )/g, "");

  // The places that match, best first: the very name, names that start so, names with the words, then texts.
  // The texts are many times larger than the names, which do not wait for them: `again` is called when they come.
  async function matching(text, again) {
    const typed = withoutAnd(fold(text).replace(/æ/g, "ae").match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? "");
    const [start, whole] = [`|${singular(typed)}`, `|${singular(typed)}|`];
    const index = await file("index");
    index.keys ??= singular(withoutAnd(`|${index.names.join("|\n|")}|`)).split("\n");
    const patterns = typed.split(" ").map((word) => new RegExp(`(?:^|[ |])(?:${singular(word)}|${word})`, "u"));
    const ranks = [[], [], []];
    const others = [];
    index.keys.forEach((key, place) => {
      if (key.includes(start)) ranks[key.includes(whole) ? 0 : 1].push(place);
      else (patterns.every((word) => word.test(key) || word.test(index.names[place])) ? ranks[2] : others).push(place);
    });
    const named = ranks.flat();
    if (typed.length < FEWEST_LETTERS_IN_TEXTS) return named;
    if (named.length && !files.has("words")) {
      file("words").then(again, () => {});
      return named;
    }
    const texts = await file("words");
    return named.concat(others.filter((place) => patterns.every((word) => word.test(texts[place]) || word.test(index.keys[place]))));
  }

  // Runs `update` after each change of the form, and drops an answer that a later one has overtaken.
  let latest = 0;
  async function refresh(update) {
    const turn = ++latest;
    try {
      const display = await update();
      if (turn === latest) display();
    } catch (error) {
      status.textContent = error.message;
    }
  }

  function remember(parameters) {
    const query = String(parameters);
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  }

  function counted(count, noun) {
    const isOne = count === 1 || (count === 0 && Arbitre.lang === "fr");
    return `${count.toLocaleString(Arbitre.lang)}\u00a0${noun.split("|")[isOne ? 0 : 1]}`;
  }

  // Brings the entry that the address names into the list, if it is not there, and says whether there is one.
  async function reveal() {
    const id = anchor();
    if (!id || id.startsWith(":")) return Boolean(id);
    const node = nodes.get(id) ?? (await rendered(id).catch(() => null));
    if (!node || id !== anchor()) return Boolean(node);
    if (!node.isConnected) list.prepend(nodes.set(id, node).get(id));
    list.querySelector(".wanted")?.classList.remove("wanted");
    node.classList.add("wanted");
    if (node.matches("details")) node.open = true;
    await complete(node);
    node.scrollIntoView();
    return true;
  }

  // arrival.js waits for these two before it takes an anchor for unknown, as it does in a long book.
  function start(ready, arrive = reveal) {
    window.toChapter = arrive;
    window.leaving = Promise.resolve(ready).then(arrive);
    addEventListener("hashchange", () => document.getElementById(anchor()) && arrive());
  }

  form.addEventListener("submit", (event) => (event.preventDefault(), form.elements.text.blur()));
  form.elements.text.addEventListener("focus", () => file("index").catch(() => {}), { once: true });

  return { files, file, list, more, form, status, first, isWhole, words, entry, show, matching, refresh, remember, counted, reveal, start };
})(Arbitre);
