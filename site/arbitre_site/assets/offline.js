// The published site's offline copy: starts it, says what it holds, and keeps a game's pictures on request.
"use strict";
(({ part, config, root, words, element }) => {
  const START_DELAY = 1000;
  if (!location.protocol.startsWith("http")) return;
  document.head.append(element("link", [], { rel: "manifest", href: `${root}manifest.webmanifest` }));
  const panel = part("offline");
  const notice = element("p", words.reading_copy, { className: "copy" });

  // The worker answers with its progress, then with what it holds of the game.
  async function ask(verb) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => show(data);
    (await navigator.serviceWorker.ready).active.postMessage({ verb, game: config.game }, [port2]);
  }

  function show({ text, pictures, percent, copy }) {
    // The host may have moved or closed, and the copy grown old: the reader should know which one this is.
    if (copy) document.querySelector("footer").prepend(notice);
    if (!panel) return;
    panel.hidden = !text;
    // Safari clears a site's storage after seven days of use without a visit, but not on the home screen.
    const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
    panel.querySelector("[data-safari]").hidden = installed || !navigator.vendor.startsWith("Apple");
    const status = panel.querySelector("[data-pictures]");
    if (!status) return;
    status.textContent = status.dataset[pictures].replace("{}", percent);
    panel.querySelector("[data-ask=keep]").hidden = !["absent", "failed"].includes(pictures);
    panel.querySelector("[data-ask=drop]").hidden = !["kept", "failed"].includes(pictures);
  }

  panel?.addEventListener("click", ({ target }) => {
    if (!target.dataset.ask) return;
    navigator.storage?.persist?.();
    ask(target.dataset.ask);
  });

  async function start() {
    // With no network this fails, and the worker that is already there still answers.
    await navigator.serviceWorker.register(`${root}sw.js`).catch(() => {});
    ask("open");
  }

  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => ask("open"));
  // After the page has settled, so that the offline copy never competes with a first search.
  addEventListener("load", () => setTimeout(start, START_DELAY));
})(Arbitre);
