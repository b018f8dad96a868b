// A judge's buttons, on rules, cards and dispute sheets, and the form of a ruling.
"use strict";
(({ config, element, queryString, desk: { address, button, kept, tell, post, sending, session } }) => {
  const GIVE = "Rendre une décision";
  const OWN_FILES = /^[^/]+\/(rulings|house-rules)\//;
  const today = () => new Date().toDateString();
  const labelled = (label, control) => element("label", [label, control], { className: "input" });
  const gameOf = (id) => id.split("/")[0];
  const shortened = (text) => text.trim().replace(/\s+/g, " ").replace(/^(?=.{141})(.{1,140}(?= )|.{140}).*/u, "$1…");

  // The id of the rule, the card or the term at an address. A chapter's page is `document--anchor`.
  function idAt(href) {
    const { pathname, hash } = new URL(href, location.href);
    const [, game, page] = pathname.match(/games\/([^/]+)\/(?:rules\/)?([^/]+?)(?:--[^/]*)?\.html$/);
    const prefix = pathname.includes(`/${game}/rules/`) ? `${page}/` : page === "cards" ? "card:" : "term:";
    return `${game}/${prefix}${decodeURIComponent(hash.slice(1))}`;
  }

  function give({ game, ref = "", key = "", about, games, ids, ...given }) {
    const draftKey = `draft ${game} ${ref} ${key}`;
    const last = kept.get("event");
    const values = { text: "", table: "", ...given, event: given.event || (!key && last?.day === today() && last.name) || "", ...kept.get(draftKey) };
    const input = (name, options) => element("input", [], { name, value: values[name], autocomplete: "off", ...options });
    const [text, event] = [element("textarea", values.text, { name: "text", rows: 4, required: true, maxLength: 4000 }), input("event", { maxLength: 200 })];
    event.setAttribute("list", ":events");
    const choice = games ? labelled("Jeu", element("select", games.map((title, index) => new Option(title, ids[index])), { name: "game" })) : [];
    const form = element("form", [
      element("h2", key ? "Modifier la décision" : ref ? GIVE : "Décision générale", { id: ":ruling" }),
      element("p", about ? `Sur « ${shortened(about)} »` : "Sur aucune règle en particulier : un retard, la conduite d’un joueur…", { className: "notice" }),
      choice,
      labelled("Votre décision", text),
      element("div", [labelled("Événement (facultatif)", event), labelled("Table", input("table", { maxLength: 20 }))], { className: "pair uneven" }),
      element("datalist", session.events.map((name) => new Option(name)), { id: ":events" }),
      element("p", [element("button", "Enregistrer"), button("Fermer", () => dialog.close(), "quiet")], { className: "actions" }),
    ].flat());
    const dialog = element("dialog", form, { className: "desk", lang: "fr", onclose: () => dialog.remove() });
    dialog.setAttribute("aria-labelledby", ":ruling");
    const typed = () => Object.fromEntries(new FormData(form));
    form.oninput = () => kept.set(draftKey, typed());
    form.onsubmit = (submitted) => {
      submitted.preventDefault();
      sending(form, async () => {
        const { message } = await post(address(key ? "rulings/edit" : "rulings/give"), { game, ref, key, ...typed() });
        kept.set(draftKey);
        if (!key) kept.set("event", { name: event.value, day: today() });
        dialog.close();
        tell(message, 2);
      });
    };
    document.body.append(dialog);
    dialog.showModal();
    text.focus();
  }

  const tools = (...buttons) => element("div", buttons.flat(), { className: "actions judge", lang: "fr" });
  const giving = (ref, about, className) => button(GIVE, () => give({ game: gameOf(ref), ref, about }), className);

  function onRules(book) {
    const bar = tools();
    bar.classList.add("selection");
    function select(rule) {
      document.querySelector(".selected")?.classList.remove("selected");
      if (!rule) return bar.replaceChildren(element("small", `Touchez une règle pour ${session.manages ? "la corriger, ou " : ""}rendre une décision.`));
      const ref = idAt(`${book.dataset.address}#${encodeURIComponent(rule.id)}`);
      const href = address(`games/${gameOf(ref)}/rule${queryString({ rule: ref })}`);
      const own = rule.querySelector(".heading, .text") ?? rule;
      own.classList.add("selected");
      if (own.offsetHeight < innerHeight / 2) own.scrollIntoView({ block: "nearest" });
      bar.replaceChildren(giving(ref, own.textContent), ...(session.manages ? [element("a", "Corriger", { className: "button quiet", href })] : []));
    }
    if (OWN_FILES.test(idAt(book.dataset.address))) {
      bar.append(element("a", "Modifier ou retirer une décision", { className: "button quiet", href: address("rulings") }));
    } else {
      // Not on the focus that a tap gives: scrolling then would move a link from under the finger.
      for (const type of ["click", "keyup"]) book.addEventListener(type, ({ target }) => bar.contains(target) || select(target.closest(".rule[id]")));
      addEventListener("hashchange", () => select(document.querySelector(".rule:target")));
      select(document.querySelector(".touched")?.closest(".rule[id]") ?? document.querySelector(".rule:target"));
    }
    book.append(bar);
  }

  function pinning(quoted, ref) {
    return button("C’est la bonne règle", () => {
      const question = new URLSearchParams(location.search).get("q");
      const marked = quoted.querySelector("blockquote mark")?.closest("a");
      const line = marked?.textContent.trim().split(/\s+/).slice(0, 12).join(" ") ?? "";
      sending(quoted, async () => tell((await post(address("pin"), { game: gameOf(ref), ref: ruleOf(quoted), question, line })).message));
    }, "quiet");
  }

  // The rule of the marked line, which may stand under the one that the title names.
  function ruleOf(quoted) {
    const line = quoted.querySelector("blockquote mark")?.closest("a");
    const id = line && new URLSearchParams(line.search).get("line")?.split("~")[0];
    return id?.split("/").length > 2 ? id : idAt(quoted.querySelector("h3 a").href);
  }

  // Sheets and cards come and go after the page has loaded.
  function equip(place, selector, buttonsOf) {
    const add = () => place.querySelectorAll(`${selector}:not(:has(.judge))`).forEach((each) => each.append(tools(buttonsOf(each))));
    new MutationObserver(add).observe(place, { childList: true, subtree: true });
    add();
  }

  function onSheet(sheet) {
    equip(sheet, ".sheet", (quoted) => {
      const ref = ruleOf(quoted);
      const about = (quoted.querySelector("blockquote mark") ?? quoted.querySelector("h3 a")).textContent;
      return OWN_FILES.test(ref) ? [] : [giving(ref, about, "quiet"), pinning(quoted, ref)];
    });
    const label = "Rendre une décision générale";
    const elsewhere = element("a", label, { className: "button quiet", href: address("rulings") });
    sheet.append(tools(config.game ? button(label, () => give({ game: config.game }), "quiet") : elsewhere));
  }

  function onCards(deck) {
    equip(deck, ".card[id] > .face", ({ parentElement: card }) =>
      giving(`${config.game}/card:${card.id}`, card.querySelector("[data-slot=name]").textContent, "quiet"));
  }

  const [book, sheet, deck] = [".document[data-address]", ".answer", ".deck"].map((selector) => document.querySelector(selector));
  if (book && !book.querySelector(".superseded")) onRules(book);
  if (sheet) onSheet(sheet);
  if (deck) onCards(deck);
  for (const opener of document.querySelectorAll("[data-give]")) Object.assign(opener, { disabled: false, onclick: () => give(JSON.parse(opener.dataset.give)) });
})(Arbitre);
