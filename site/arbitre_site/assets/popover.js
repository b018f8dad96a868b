// Opens a term, a reference or a rule's citation in place: by tap, by hover or from the keyboard.
"use strict";
(({ part, data, config, lines, stamp, cited, copy, layer, illustrate }) => {
  const [HOVER_DELAY, MARGIN] = [250, 12];
  const popover = part("popover");
  const previews = data("previews");
  const permanent = document.querySelector("[data-address]")?.dataset.address ?? location.pathname;
  let opener, timer;
  let unpin; // closes a popover that was opened on purpose, not by hovering

  const trigger = (node) => node.closest?.(".prose :is(a.term, a.ref, a.permalink)");

  // The errata and rulings on a rule, or on those that it stands under.
  function overrides(link) {
    const amendments = [...document.querySelectorAll(".prose [data-copied]")];
    return amendments.filter((each) => each.closest("[id]").contains(link)).map((each) => each.dataset.copied);
  }

  function content(link) {
    if (!link.matches(".permalink")) {
      const preview = previews[link.getAttribute("href")];
      const source = cited(preview.source ?? "", preview.printed);
      const node = stamp("preview", { ...preview, text: lines(preview.text), source, href: link.href });
      illustrate(node.querySelector(".quoted"), config.game, [preview.rule]);
      return node;
    }
    const { citation } = link.dataset;
    const address = new URL(permanent + link.hash, location.href).href;
    const printed = link.parentElement.querySelector(":scope > .on-page")?.href;
    const node = stamp("cite", { citation: cited(citation, printed) });
    if (printed) Object.assign(node.querySelector("[data-printed]"), { href: printed, hidden: false });
    const [whole, short] = node.querySelectorAll("[data-copy]");
    whole.onclick = () => copy([`${citation}\n${address}`, ...overrides(link)].join("\n\n"), whole);
    short.onclick = () => copy(address, short);
    return node;
  }

  function place(link) {
    const line = link.getClientRects()[0];
    const { offsetWidth: width, offsetHeight: height } = popover;
    const left = Math.max(MARGIN, Math.min(line.left - MARGIN, document.documentElement.clientWidth - width - MARGIN));
    const below = link.getBoundingClientRect().bottom + MARGIN / 2;
    const above = line.top - height - MARGIN / 2;
    const top = below + height > innerHeight - MARGIN && above > 5 * MARGIN ? above : below;
    popover.style.setProperty("--left", `${left + scrollX}px`);
    popover.style.setProperty("--top", `${top + scrollY}px`);
  }

  function open(link, pin) {
    hide();
    unpin = pin && layer(hide);
    opener = link;
    popover.replaceChildren(content(link));
    popover.hidden = false;
    link.setAttribute("aria-expanded", "true");
    place(link);
    if (pin) popover.focus({ preventScroll: true });
  }

  function hide() {
    clearTimeout(timer);
    if (popover.contains(document.activeElement)) opener.focus({ preventScroll: true });
    opener?.removeAttribute("aria-expanded");
    popover.hidden = true;
    opener = unpin = null;
  }

  const close = () => (unpin || hide)();

  addEventListener("click", (event) => {
    const link = trigger(event.target);
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A click on a link whose text is already showing follows it.
    if (link && (link !== opener || link.matches(".permalink"))) {
      event.preventDefault();
      open(link, true);
    } else if (!popover.contains(event.target) || event.target.closest("a, [data-close]")) close();
  });
  addEventListener("click", ({ target }) => {
    if (target.closest?.("a, .popover")) return;
    document.querySelector(".touched")?.classList.remove("touched");
    target.closest?.(".text, tr")?.classList.add("touched");
  });
  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse" || unpin) return;
    const link = trigger(target);
    clearTimeout(timer);
    if (link && link !== opener && !link.matches(".permalink")) timer = setTimeout(open, HOVER_DELAY, link, false);
    else if (opener && link !== opener && !popover.contains(target)) timer = setTimeout(close, HOVER_DELAY);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "Tab" || !popover.contains(event.target)) return;
    // Tabbing out goes on from the link, not from the end of the page.
    const stops = popover.querySelectorAll("a, button, [tabindex]");
    const leaving = event.shiftKey ? [popover, stops[0]] : [stops[stops.length - 1]];
    if (leaving.includes(event.target)) event.preventDefault(), close();
  });
})(Arbitre);
