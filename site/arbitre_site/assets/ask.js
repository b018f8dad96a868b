// « Trancher un litige »: asks, lays the answer out, and keeps it in the address.
"use strict";
(({ part, data, config, root, lang, notes, element, lines, fill, stamp, queryString, request, warmUp, chosenGame, copy, results }) => {
  const [form, sheet] = [part("ask"), part("answer")];
  const box = form.elements.q;
  const alert = document.querySelector("[role=alert]");
  const words = data("answers");
  let latest = 0;

  function passage(hit) {
    const node = stamp("passage", {
      ...results.slots(hit, hit.game),
      heading: words[`role_${hit.role}`],
      reason: hit.reason,
      conditions: hit.conditions.map((condition) => element("li", condition)),
      text: lines(hit.text, hit.deciding ? [hit.deciding] : []),
      citation: hit.citation,
    });
    node.classList.add(hit.role);
    return node;
  }

  function show(question, answer) {
    const choice = (game) =>
      element("a", notes.get(game).title, { href: `${root}games/${game}/ask.html${queryString({ q: question })}` });
    sheet.querySelector(".passages").replaceChildren();
    sheet.className = `answer ${answer.status}`;
    fill(sheet, {
      question,
      game: answer.game && !config.game && notes.get(answer.game).title,
      verdict: words[`status_${answer.status}`],
      advice: words[`advice_${answer.status}`],
      unknown: answer.unknown_words.join(", "),
      elsewhere: answer.elsewhere.join(", "),
      games: answer.games.map(choice),
      passages: answer.passages.map(passage),
      notices: results.notices(answer.passages),
    });
    sheet.hidden = false;
    sheet.focus({ preventScroll: true });
    sheet.scrollIntoView();
  }

  async function ask() {
    const turn = ++latest;
    const question = box.value.trim();
    alert.textContent = "";
    sheet.hidden = true;
    if (!question) return;
    try {
      const answer = await request("ask", question, { game: chosenGame(form), lang });
      await results.loadNotes([answer.game, ...answer.games, ...answer.passages.map((hit) => hit.game)].filter(Boolean));
      if (turn === latest) show(question, answer);
    } catch (error) {
      if (turn === latest) alert.textContent = error.message;
    }
  }

  function readAddress() {
    const given = new URLSearchParams(location.search);
    box.value = given.get("q") ?? "";
    if (form.elements.game) form.elements.game.value = given.get("game") ?? "";
    ask();
  }

  box.addEventListener("focus", () => warmUp(config.game), { once: true });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.pushState(null, "", location.pathname + queryString({ q: box.value.trim(), game: form.elements.game?.value }));
    ask();
  });
  sheet.addEventListener("click", ({ target }) => {
    if (target.matches("[data-copy]")) {
      const quoted = target.closest(".passage");
      const marks = [...quoted.querySelectorAll("blockquote mark")];
      const text = (marks.length ? marks : [quoted.querySelector("blockquote")]).map((each) => each.textContent.trim()).join("\n");
      const quotation = lang === "fr" ? `«\u00a0${text}\u00a0»` : `“${text}”`;
      copy(`${quotation}\n— ${quoted.querySelector("cite").textContent}\n${quoted.querySelector("h3 a").href}`, target);
    } else if (target.matches("[data-share]")) {
      // Sharing rejects when the reader closes the share sheet, which is no fault.
      if (navigator.share) navigator.share({ title: box.value, url: location.href }).catch(() => {});
      else copy(location.href, target);
    }
  });
  addEventListener("popstate", readAddress);
  if (!sheet.hidden) sheet.scrollIntoView();
  else if (location.search && !alert.textContent) readAddress();
})(Arbitre);
