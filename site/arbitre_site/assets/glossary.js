// The glossary's filter, and its letters when the page holds only the first terms.
"use strict";
(({ element, stamp, anchor, entries }) => {
  const { file, list, more, form, status, first, isWhole, words, entry, show, matching, refresh, remember, counted } = entries;
  const box = form.elements.text;
  const letters = document.querySelector(".letters") ?? element("nav", []);

  const term = ([id, name, aliases]) => entry(id, () => stamp("entry", { name, aliases }));

  // From a letter on, each letter under its heading.
  async function browse(letter, count) {
    const { rows } = await file("index");
    const from = Math.max(0, rows.findIndex((row) => row[3] === letter));
    const heading = (group) => element("h2", group === "undefined" ? words.undefined_terms : group.replace("0", "#"), { id: `:${group}` });
    const nodesOf = (place) => {
      const [row, before] = [rows[place], place > from && rows[place - 1]];
      return row[3] === before?.[3] ? [term(row)] : [heading(row[3]), term(row)];
    };
    return () => show([...rows.keys()].slice(from), nodesOf, count);
  }

  async function update() {
    const text = box.value.trim();
    const [{ rows }, places] = text ? await Promise.all([file("index"), matching(text, () => refresh(update))]) : [{}];
    const browsing = !text && (isWhole ? () => show([first], (nodes) => nodes) : await browse());
    return () => {
      if (text) show(places, (place) => term(rows[place]));
      else browsing();
      letters.hidden = Boolean(text);
      status.textContent = text && places.length ? counted(places.length, words.n_terms) : "";
    };
  }

  async function arrive() {
    const letter = !isWhole && anchor().match(/^:([A-Z0]|undefined)$/)?.[1];
    if (!letter) return entries.reveal();
    await refresh(() => browse(letter));
    list.scrollIntoView();
    return true;
  }

  form.addEventListener("input", () => {
    remember(new URLSearchParams(box.value.trim() ? { text: box.value } : {}));
    refresh(update);
  });
  more.onclick = () => refresh(() => browse(undefined, 3 * first.length));
  box.value = new URLSearchParams(location.search).get("text") ?? "";
  entries.start(box.value && refresh(update), arrive);
})(Arbitre);
