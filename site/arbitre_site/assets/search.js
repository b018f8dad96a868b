// The search box: results as you type, an address to share, and the keyboard.
"use strict";
(({ part, config, words, root, stamp, queryString, request, warmUp, chosenGame, nameGame, results }) => {
  const [FIRST_LIMIT, LAST_LIMIT, ADDRESS_DELAY] = [10, 50, 250];
  const [form, panel] = [part("search"), part("results")];
  const box = form.elements.q;
  const find = (selector) => panel.querySelector(selector);
  const links = () => [...panel.querySelectorAll(".hit h2 a")];
  const state = () => ({ q: box.value, game: form.elements.game?.value, type: form.elements.type.value });
  let [latest, wasTyping] = [0, false];
  let saveAddress, addressTimer;

  // Browsers refuse a page that rewrites its address at every key.
  function remember(values) {
    saveAddress = () => history.replaceState({ searched: true }, "", location.pathname + queryString(values) + location.hash);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(saveAddress, ADDRESS_DELAY);
  }

  function status(count, query, limit) {
    if (!count) return words.no_results.replace("{}", () => query);
    if (count === limit) return words.first_results.replace("{}", count);
    return `${count}\u00a0${words.n_results.split("|")[count === 1 ? 0 : 1]}`;
  }

  function show({ hits, suggestion, notice, questions = [], error }, values, game, limit) {
    const remark = notice ? [Arbitre.element("span", Arbitre.fieldNotice(notice), { className: "notice" }), " "] : [];
    find(".status").replaceChildren(...remark, error ?? status(hits.length, values.q, limit));
    find(".hits").replaceChildren(...hits.map((hit) => results.stamped("hit", results.slots(hit, game), hit)));
    find(".questions ul").replaceChildren(...questions.map(results.question));
    find(".questions").hidden = !questions.length;
    find(".notices").replaceChildren(...results.notices(hits));
    find(".suggestion").hidden = !suggestion;
    Object.assign(find(".suggestion a"), { text: suggestion ?? "", search: queryString({ ...values, q: suggestion }) });
    find(".more").hidden = hits.length < limit || limit >= LAST_LIMIT;
    find(".more a").search = queryString({ ...values, limit: LAST_LIMIT, typing: wasTyping && 1 });
    find(".advice").hidden = Boolean(error || hits.length);
    find("[data-filtered]").hidden = !game && !values.type;
    for (const link of panel.querySelectorAll("[data-with-query]")) link.search = queryString({ q: values.q });
    panel.hidden = false;
    if (limit === FIRST_LIMIT) panel.scrollTop = 0;
  }

  async function search(typing, limit = FIRST_LIMIT) {
    const turn = ++latest;
    const values = state();
    // An address shared in mid-word says so, and finds what its sender saw.
    wasTyping = typing && /[\p{L}\p{N}\p{M}]$/u.test(values.q);
    remember({ ...values, limit: limit > FIRST_LIMIT && limit, typing: wasTyping && 1 });
    if (!values.q.trim()) return void (panel.hidden = true);
    let found, game;
    try {
      game = chosenGame(form);
      const options = { game, type: values.type || undefined, limit, typing };
      found = await request("search", values.q, options);
      // The last word may be unfinished all the same.
      if (!typing && !found.hits.length) found = await request("search", values.q, { ...options, typing: true });
      await results.loadNotes(found.hits.map((hit) => hit.game));
    } catch (error) {
      found = { hits: [], error: error.message };
    }
    if (turn === latest) show(found, values, game, limit);
  }

  function move(step) {
    const stops = [box, ...links()];
    const next = stops[Math.max(0, stops.indexOf(document.activeElement)) + step];
    next?.focus({ preventScroll: true });
    (next?.closest(".hit") ?? next)?.scrollIntoView({ block: "nearest" });
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const searching = !panel.hidden && (target === box || target.matches?.(".hit a"));
    if (key === "/" && !target.matches?.("input:not([type=radio]), textarea, select")) box.focus(), box.select();
    else if (searching && key === "ArrowDown") move(1);
    else if (searching && key === "ArrowUp") move(-1);
    else if (key === "Escape" && !panel.hidden) (box.value = ""), box.focus(), search(true);
    else return void (searching && (key.length === 1 || key === "Backspace") && box.focus());
    event.preventDefault();
  });

  box.addEventListener("focus", () => warmUp(config.game), { once: true });
  box.addEventListener("input", () => search(true));
  panel.addEventListener("change", () => search(wasTyping));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search(false);
    // Leaving the box puts a phone's keyboard away.
    if (!panel.hidden) links()[0]?.focus({ preventScroll: true });
  });
  panel.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    clearTimeout(addressTimer);
    saveAddress?.();
    if (link.matches(".suggestion a")) {
      event.preventDefault();
      box.value = link.text;
      search(false);
    } else if (link.matches(".more a")) {
      event.preventDefault();
      await search(wasTyping, LAST_LIMIT);
      links()[FIRST_LIMIT]?.focus();
    }
  });

  const given = new URLSearchParams(location.search);
  wasTyping = !["", "0", "false"].includes(given.get("typing") ?? "");
  if (panel.hidden || history.state) {
    for (const name of ["q", "type"]) {
      if (given.get(name) && form.elements[name]) form.elements[name].value = given.get(name);
    }
    if (box.value) nameGame(form, given.get("game"));
    if (box.value) search(wasTyping, given.has("limit") ? LAST_LIMIT : FIRST_LIMIT);
  }
})(Arbitre);
