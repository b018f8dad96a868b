// « Trancher un litige »: asks, shows the answer, and keeps the question and the chosen line in the address.
"use strict";
(({ part, config, lang, fill, queryString, request, warmUp, chosenGame, nameGame, loadFigures, copy, results, answer: { slots, words } }) => {
  const [form, sheet, progress] = [part("ask"), part("answer"), part("progress")];
  const box = form.elements.q;
  const alert = document.querySelector("[role=alert]");
  let latest = 0;

  function reveal() {
    sheet.scrollIntoView();
    sheet.querySelector(".passage mark")?.scrollIntoView({ block: "nearest" });
  }

  function show(asked, answer) {
    const filled = slots(asked, answer);
    for (const list of sheet.querySelectorAll(".passages, .candidates")) list.replaceChildren();
    sheet.className = `answer ${filled.status}`;
    fill(sheet, filled).hidden = false;
    sheet.focus({ preventScroll: true });
    reveal();
  }

  async function fetchAnswer({ q, line }, reader) {
    const answer = await request("ask", q, { game: chosenGame(form), lang, line, reader });
    const games = answer.passages.map((hit) => hit.game);
    await results.loadNotes([answer.game, ...answer.games, ...games].filter(Boolean));
    await loadFigures(games);
    return answer;
  }

  const question = (line) => ({ q: box.value.trim(), game: form.elements.game?.value, line });

  // The word ranking stays on the sheet while the model reads, and if it fails.
  async function consultReader(asked, turn) {
    if (!("reader" in form.dataset) || asked.line) return;
    progress.textContent = words.reading;
    const answer = await fetchAnswer(asked, "1").catch(() => null);
    if (turn !== latest) return;
    progress.textContent = "";
    if (answer?.chosen_by === "model") show(asked, answer);
  }

  async function ask(line) {
    const [turn, asked] = [++latest, question(line)];
    alert.textContent = "";
    // A tapped line keeps the sheet in view until its own comes.
    if (!line) sheet.hidden = true;
    progress.textContent = asked.q && words.searching;
    if (!asked.q) return;
    const answer = await fetchAnswer(asked, "0").catch((error) => error);
    if (turn !== latest) return;
    progress.textContent = "";
    if (answer instanceof Error) {
      alert.textContent = answer.message;
      return alert.scrollIntoView({ block: "nearest" });
    }
    show(asked, answer);
    consultReader(asked, turn);
  }

  function readAddress() {
    const given = new URLSearchParams(location.search);
    box.value = given.get("q") ?? "";
    nameGame(form, given.get("game"));
    ask(given.get("line"));
  }

  function go(search) {
    history.pushState(null, "", location.pathname + search);
    readAddress();
  }

  function citationOf(quoted) {
    const said = (quoted.querySelector("blockquote mark") ?? quoted.querySelector("blockquote")).cloneNode(true);
    for (const icon of said.querySelectorAll("img")) icon.replaceWith(icon.alt);
    const text = said.textContent.trim().replace(/^• /, "");
    const quotation = lang === "fr" ? `«\u00a0${text}\u00a0»` : `“${text}”`;
    const citation = `${quotation}\n— ${quoted.querySelector("cite").textContent}\n${quoted.querySelector("h3 a").href}`;
    return [citation, quoted.querySelector("[data-slot=overrides]").textContent].filter(Boolean).join("\n\n");
  }

  box.addEventListener("focus", () => warmUp(config.game), { once: true });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.elements.game?.addEventListener("change", () => box.value.trim() && form.requestSubmit());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(queryString({ q: box.value.trim(), game: form.elements.game?.value }));
  });
  sheet.addEventListener("click", (event) => {
    const { target } = event;
    const choice = target.closest(".choice");
    if (choice && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(choice.search);
    } else if (target.matches("[data-copy]")) {
      copy(citationOf(target.closest(".sheet")), target);
    } else if (target.matches("[data-share]")) {
      // Sharing rejects when the reader closes the share sheet, which is no fault.
      if (navigator.share) navigator.share({ title: box.value, url: location.href }).catch(() => {});
      else copy(location.href, target);
    }
  });
  addEventListener("popstate", readAddress);
  if (!sheet.hidden) {
    reveal();
    consultReader(question(new URLSearchParams(location.search).get("line")), latest);
  } else if (location.search && !alert.textContent) readAddress();
})(Arbitre);
