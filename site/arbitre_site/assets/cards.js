// The cards page: words, ranges, counted filters, order and view, all kept in the address.
"use strict";
(({ config, element, stamp, request, fieldNotice, entries }) => {
  const { file, list, more, form, status, first, words, entry, show, matching, refresh, remember, counted } = entries;
  const [FIRST_CHIPS, MOST_HITS] = [10, 500];
  const CONDITION = /\p{L}(?:[:=<>≤≥]|[<>!]=)[^\s=]/u;
  const filters = form.querySelector("[data-filters]");
  const notice = document.querySelector("[data-notice]");
  const usualView = form.elements.view.value;
  const names = /^(?:text|type|sort|view|(?:field|min|max):.+)$/s;
  let state = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name, value]) => names.test(name) && value));

  const parameter = (column) => (column.name ? `field:${column.name}` : "type");
  const numberOf = (column, place) => column.numbers[column.of[place][0]] ?? null;
  const isFull = () => (state.get("view") ?? usualView) === "full";

  function card([id, name, subtitle, type_line, cost_label, cost, hue, isGuessed]) {
    return entry(id, () => {
      const node = stamp("entry", { name, subtitle, type_line, cost_label, cost, guessed: isGuessed && Arbitre.words.guessed });
      node.style.setProperty("--hue", hue);
      return node;
    });
  }

  // A list in the order of a number shows that number, unless it is the cost.
  function listed(rows, place, order, open) {
    const node = Object.assign(card(rows[place]), { open });
    const [, , , , costLabel] = rows[place];
    const value = order?.numbers && order.label !== costLabel && order.values[order.of[place][0]];
    if (value) node.firstElementChild.dataset.sorted = value;
    else delete node.firstElementChild.dataset.sorted;
    return node;
  }

  // A function of a card's place; or undefined, if nothing is asked of this column. One value of those ticked is enough.
  function testOf(column) {
    const ticked = new Set(state.getAll(parameter(column)).map((value) => column.values.indexOf(value)));
    const [least, most] = ["min", "max"].map((end) => (column.numbers ? parseFloat(state.get(`${end}:${column.name}`)) : NaN));
    const isRanged = !Number.isNaN(least) || !Number.isNaN(most);
    const inRange = (number) => number !== null && !(number < least) && !(number > most);
    if (!ticked.size && !isRanged) return undefined;
    return (place) => (!ticked.size || column.of[place].some((value) => ticked.has(value))) && (!isRanged || inRange(numberOf(column, place)));
  }

  // The places for what is typed, and a remark on them. Conditions on fields are the search engine's.
  async function found(text, rows) {
    const again = () => refresh(update);
    if (!/[\p{L}\p{N}]/u.test(text)) return [[...rows.keys()]];
    if (!CONDITION.test(text)) return [await matching(text, again)];
    const { hits, notice: unknown } = await request("search", text, { game: config.game, type: "card", limit: MOST_HITS, typing: true });
    if (unknown) return [await matching(text, again), fieldNotice(unknown)];
    const places = new Map(rows.map(([id], place) => [`${config.game}/card:${id}`, place]));
    const remark = hits.length === MOST_HITS && Arbitre.words.first_results.replace("{}", MOST_HITS);
    return [[...new Set(hits.map((hit) => places.get(hit.id)))].filter((place) => place !== undefined), remark];
  }

  // Cards without the field come last, either way.
  function sorted(places, column) {
    if (!column) return places;
    const descending = state.get("sort").startsWith("-");
    const key = (place) => (column.numbers ? numberOf(column, place) : column.of[place][0]) ?? null;
    const keyed = places.map((place) => [key(place), place]);
    keyed.sort(([a], [b]) => (a === null) - (b === null) || (descending ? b - a : a - b));
    return keyed.map(([, place]) => place);
  }

  function range(column) {
    const known = column.numbers.filter((number) => number !== null).sort((a, b) => a - b);
    const box = (end, bound) => {
      const [name, ariaLabel] = [`${end}:${column.name}`, `${column.label}, ${words[end]}`];
      return element("input", [], { type: "number", step: "any", name, ariaLabel, placeholder: bound, value: state.get(name) ?? "" });
    };
    return element("fieldset", [element("legend", column.label), box("min", known[0]), words.up_to, box("max", known.at(-1))], { className: "range" });
  }

  function chips(column) {
    const group = element("fieldset", element("legend", column.label), { className: "chips" });
    const uses = column.values.map(() => 0);
    for (const own of column.of) for (const value of own) uses[value]++;
    for (const value of [...uses.keys()].sort((a, b) => uses[b] - uses[a])) {
      const input = element("input", [], { type: "checkbox", name: parameter(column), value: column.values[value] });
      group.append(element("label", [input, column.values[value], " ", element("span", [], { className: "count" })]));
    }
    const onclick = () => (group.classList.add("whole"), refresh(update));
    group.append(element("button", words.all_values, { type: "button", className: "bare", onclick }));
    group.dataset.column = column.name;
    return group;
  }

  function buildFilters(columns) {
    const wanted = columns.filter((column) => column.name || (column.values.length > 1 && !form.querySelector(".types")));
    const lists = wanted.filter((column) => !column.numbers || state.has(parameter(column)));
    const ranges = element("div", wanted.filter((column) => column.numbers).map(range), { className: "ranges" });
    filters.lastElementChild.append(ranges, ...lists.map(chips));
  }

  // A value's count is what ticking it would add: the other columns' filters apply, and its own do not.
  function recount(group, column, places) {
    const counts = new Map();
    for (const place of places) for (const value of column.of[place]) counts.set(column.values[value], (counts.get(column.values[value]) ?? 0) + 1);
    const ticked = state.getAll(parameter(column));
    const button = group.querySelector("button");
    let room = button && !group.matches(".whole") ? FIRST_CHIPS : Infinity;
    for (const input of group.querySelectorAll("input")) {
      const count = counts.get(input.value) ?? 0;
      input.checked = ticked.includes(input.value);
      input.parentElement.lastElementChild.textContent = count;
      input.parentElement.hidden = !input.checked && (!count || room-- <= 0);
    }
    if (button) button.hidden = room >= 0;
    group.hidden = !counts.size && !ticked.length;
  }

  async function update(count) {
    const { rows, columns } = await file("index");
    const [places, remark] = await found(state.get("text") ?? "", rows);
    const tests = columns.map(testOf);
    const passing = (besides) => tests.reduce((left, test, rank) => (test && rank !== besides ? left.filter(test) : left), places);
    return () => {
      const order = columns.find((column) => (column.name || "type") === state.get("sort")?.replace(/^-/, ""));
      const kept = sorted(passing(), order);
      show(kept, (place) => listed(rows, place, order, isFull() || kept.length === 1), count);
      if (filters?.open && !filters.lastElementChild.children.length) buildFilters(columns);
      for (const group of form.querySelectorAll("[data-column]")) {
        const rank = columns.findIndex((column) => column.name === group.dataset.column);
        recount(group, columns[rank], passing(rank));
      }
      list.classList.toggle("full", isFull());
      status.textContent = counted(kept.length, words.n_cards);
      Object.assign(notice, { textContent: remark || "", hidden: !remark });
      const onFields = tests.slice(1).filter(Boolean).length;
      if (filters) filters.querySelector("summary .count").textContent = onFields ? `(${onFields})` : "";
      form.querySelector("[type=reset]").hidden = !tests.some(Boolean) && !state.has("text");
    };
  }

  function change() {
    remember(state);
    refresh(update);
  }

  form.addEventListener("input", ({ target: { name, value, type, checked } }) => {
    const others = type === "checkbox" ? state.getAll(name).filter((each) => each !== value) : [];
    const isSet = type === "checkbox" ? checked : value.trim() && !(name === "view" && value === usualView);
    state.delete(name);
    for (const each of isSet ? [...others, value] : others) state.append(name, each);
    change();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const input of form.querySelectorAll("input:not([type=checkbox])")) input.value = "";
    state = new URLSearchParams([...state].filter(([name]) => name === "sort" || name === "view"));
    change();
  });
  filters?.addEventListener("toggle", () => filters.open && refresh(update));
  more.onclick = () => refresh(() => update(3 * first.length));
  // The address follows the card that is open, to share it and for Back to return to it.
  list.addEventListener("click", ({ target }) => {
    const node = target.closest(".card > summary")?.parentElement;
    if (node) history.replaceState(history.state, "", location.pathname + location.search + (node.open ? "" : `#${node.id}`));
  });

  for (const name of ["text", "sort", "view"]) if (state.has(name) && form.elements[name]) form.elements[name].value = state.get(name);
  entries.start(String(state) && refresh(update));
})(Arbitre);
