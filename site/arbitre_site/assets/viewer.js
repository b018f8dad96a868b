// The printed pages: marks the lines of the rule that the address names, and opens zoomed on them.
"use strict";
(({ element, root, zoomable, anchor, concealed }) => {
  // Sizes of the printed text on the screen, in CSS pixels.
  const [LEGIBLE, PANNED, COMFORTABLE, LARGEST] = [6.5, 11, 17, 48];
  const [MARGIN, ADDRESS_DELAY] = [12, 200];
  // Lines further apart than this share of a page are separate parts of a rule.
  const PART_GAP = 0.12;
  const find = (selector) => document.querySelector(selector);
  const [frame, book, menu, onward] = [".frame", ".leaves", ".viewer select", "[data-onward]"].map(find);
  const leaves = [...book.children];
  const textPage = find("[data-back]").href;
  // Without its data, the book can still be leafed through.
  const { steps, em, sections, rules, moved, amended } = window.printedPlaces ?? { em: 0.018, rules: [], moved: {}, amended: [] };
  const rank = (name) => rules.findIndex(([own]) => own === name);
  const boxesOf = ([, , , ...boxes]) =>
    boxes.filter(([sheet]) => leaves[sheet - 1]).map(([sheet, ...sides]) => [sheet - 1, ...sides.map((side) => side / steps)]);
  const shape = (leaf) => leaf.offsetWidth / leaf.offsetHeight;
  let [parts, part, shown] = [[], 0, 0];
  let aimed, ownAddress, turned, addressTimer;

  const zoom = zoomable(frame, book, {
    narrowest: () => Math.min(frame.clientWidth, frame.clientHeight * shape(leaves[shown])),
    widest: () => Math.max(frame.clientWidth, LARGEST / em),
  });

  // A rule has one part for each column or page that it runs over.
  function partsOf(boxes) {
    const found = [];
    for (const [leaf, x0, y0, x1, y1] of boxes) {
      const last = found.at(-1);
      const beside = last && y0 < last.y1 && y1 > last.y1 - em / 2 && y1 < last.y1 + 2 * em && x0 < last.x1 + 2 * em;
      const below = last && x0 < last.x1 && x1 > last.x0 && y1 > last.y0 && y0 < last.y1 + PART_GAP;
      if (last?.leaf !== leaf || !(below || beside)) found.push({ leaf, x0, y0, x1, y1 });
      else Object.assign(last, { x0: Math.min(last.x0, x0), x1: Math.max(last.x1, x1), y1: Math.max(last.y1, y1) });
    }
    return found;
  }

  function draw(tag, className, leaf, x0, y0, x1, y1) {
    const node = element(tag, [], { className });
    node.style.inset = [y0, 1 - x1, 1 - y1, x0].map((side) => `${100 * side}%`).join(" ");
    leaves[leaf].append(node);
  }

  // The whole width of the lines if that leaves them legible; else a size to read by panning.
  function widthFor({ x0, x1 }) {
    const fitting = (frame.clientWidth - 2 * MARGIN) / (x1 - x0);
    return fitting * em < LEGIBLE ? PANNED / em : Math.min(fitting, COMFORTABLE / em);
  }

  function showPart(next) {
    const { leaf, x0, y0, x1, y1 } = parts[(part = next)];
    shown = leaf;
    zoom.resize(widthFor(parts[part]));
    const [page, view] = [leaves[leaf].getBoundingClientRect(), frame.getBoundingClientRect()];
    const spare = (room, size, share) => Math.max(MARGIN, (room - size) * share);
    frame.scrollBy(
      page.left + x0 * page.width - view.left - spare(frame.clientWidth, (x1 - x0) * page.width, 1 / 2),
      page.top + y0 * page.height - view.top - spare(frame.clientHeight, (y1 - y0) * page.height, 1 / 3),
    );
    const { next: continues, first } = onward.dataset;
    onward.textContent = `${part + 1 < parts.length ? continues : first} (${part + 1}/${parts.length})`;
    arrived(leaf);
  }

  function showLeaf(leaf) {
    shown = Math.max(0, Math.min(leaf, leaves.length - 1));
    frame.scrollBy(-frame.scrollLeft, leaves[shown].getBoundingClientRect().top - frame.getBoundingClientRect().top);
    arrived(shown);
  }

  function arrived(leaf) {
    turned = frame.scrollTop;
    describe(leaf);
  }

  function describe(leaf) {
    menu.selectedIndex = shown = leaf;
    const marked = parts.length ? parts.some((each) => each.leaf === leaf) : leaf === aimed?.leaf;
    const rule = marked ? aimed.rule : rules.find((each) => boxesOf(each).some(([own]) => own === leaf));
    find("[data-place]").textContent = rule ? [sections[rule[1]], marked && rule[2]].filter(Boolean).join(" › ") : "";
    for (const link of document.querySelectorAll("[data-text]")) link.hash = rule?.[0] ?? "";
    find("[data-amended]").hidden = !aimed?.amended;
    find("[data-turn='-1']").disabled = leaf === 0;
    find("[data-turn='1']").disabled = leaf === leaves.length - 1;
    onward.hidden = !marked || parts.length < 2;
    // Replaced, never pushed: Back leaves the book, however many pages were turned.
    const address = marked ? ownAddress : `${location.pathname}#p=${leaf + 1}`;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
  }

  // A hit or a quotation may run over several rules, `from` one `to` another.
  function mark(place) {
    const given = new URLSearchParams(location.search);
    const [from, to] = ["from", "to"].map((name) => rank(given.get(name))).map((found) => (found < 0 ? place : found));
    const quoted = rules.slice(Math.min(from, place), Math.max(to, place) + 1);
    const own = boxesOf(rules[place]);
    const boxes = new Map(quoted.flatMap(boxesOf).map((box) => [String(box), box]));
    for (const box of boxes.values()) draw("mark", "", ...box);
    parts = partsOf([...boxes.values()]);
    for (const { leaf, x0, y0, x1, y1 } of parts) draw("i", "outline", leaf, x0, y0, x1, y1);
    const [leaf = 0, x, y] = own[0] ?? rules.slice(place).flatMap(boxesOf)[0] ?? [];
    aimed = { rule: rules[place], leaf, amended: quoted.some(([name]) => amended.includes(name)) };
    // Shown before anything is measured, as it takes room from the frame.
    find("[data-amended]").hidden = !aimed.amended;
    const holding = (each) => each.leaf === leaf && x >= each.x0 && x <= each.x1 && y <= each.y1;
    if (parts.length) showPart(Math.max(0, parts.findIndex(holding)));
    else showLeaf(leaf);
  }

  function open() {
    const name = anchor();
    const place = Math.max(...[name, moved[name], moved[concealed(name)]].map(rank));
    const sheet = name.match(/^p=(\d*)/);
    // The text knows what became of a rule that is not here.
    if (name && !sheet && place < 0) return location.replace(textPage + location.hash);
    for (const old of book.querySelectorAll("mark, .outline")) old.remove();
    [parts, aimed, ownAddress] = [[], null, location.href];
    book.classList.add("placed");
    if (place >= 0) return mark(place);
    zoom.resize(Math.min(frame.clientWidth, COMFORTABLE / em));
    showLeaf((sheet?.[1] || 1) - 1);
  }

  function follow() {
    // A short page that was turned to does not always reach the middle of the frame.
    if (Math.abs(frame.scrollTop - turned) < 2) return;
    turned = NaN;
    const middle = frame.getBoundingClientRect().top + frame.clientHeight / 2;
    const found = leaves.findIndex((leaf) => leaf.getBoundingClientRect().bottom > middle);
    const leaf = frame.scrollTop ? (found < 0 ? leaves.length - 1 : found) : 0;
    if (leaf !== shown) describe(leaf);
  }

  frame.addEventListener("scroll", follow, { passive: true });
  book.addEventListener("error", ({ target }) => (target.parentElement.dataset.missing = book.dataset.missing), true);
  menu.addEventListener("change", () => showLeaf(menu.selectedIndex));
  addEventListener("hashchange", open);
  // Turning the phone is the natural way to enlarge long lines.
  matchMedia("(orientation: landscape)").addEventListener("change", open);
  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const turn = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (turn && !altKey && !metaKey && target !== menu && frame.scrollWidth <= frame.clientWidth) showLeaf(shown + turn);
  });
  addEventListener("click", (event) => {
    const tool = event.target.closest(".viewer :is(button, [data-back])")?.dataset ?? {};
    if (tool.turn) showLeaf(shown + Number(tool.turn));
    else if (tool.zoom) zoom.step(Number(tool.zoom));
    else if ("onward" in tool) showPart((part + 1) % parts.length);
    // A page opened from a file is told of no referrer.
    else if ("back" in tool && history.length > 1 && (document.referrer.startsWith(root) || location.protocol === "file:")) {
      event.preventDefault();
      history.back();
    }
  });
  open();
  frame.focus({ preventScroll: true });
})(Arbitre);
