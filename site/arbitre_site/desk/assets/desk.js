// Every page of a server that has a desk: who is signed in, how forms are sent, and new rulings as they come.
"use strict";
Arbitre.desk = (({ config, root, element }) => {
  const [POLL_MS, SHOWN_SECONDS, PATIENCE_MS] = [700, 15, 20000];
  const OFFLINE = "Le serveur ne répond pas. Ce que vous avez saisi est gardé : réessayez dans un instant.";
  const address = (path) => `${root}desk/${path}`;
  const button = (label, onclick, className = "") => element("button", label, { type: "button", className, onclick });

  // Private browsing may refuse storage, which only costs the drafts.
  const store = (name) => ({
    get(key) { try { return JSON.parse(window[name].getItem(`arbitre desk ${key}`)); } catch { return null; } },
    set(key, value) { try { value ? window[name].setItem(`arbitre desk ${key}`, JSON.stringify(value)) : window[name].removeItem(`arbitre desk ${key}`); } catch {} },
  });
  const [kept, tab] = [store("localStorage"), store("sessionStorage")];

  const toasts = element("div", [], { className: "toasts", role: "status", lang: "fr" });
  function tell(content, seconds = 5, onclose = () => {}) {
    const close = button("×", () => (toast.remove(), onclose()), "bare");
    close.ariaLabel = "Fermer";
    const toast = element("div", [element("p", content), close], { className: "toast" });
    toasts.append(toast);
    setTimeout(() => toast.remove(), seconds * 1000);
    return toast;
  }

  const get = async (path) => (await fetch(address(path), { signal: AbortSignal.timeout?.(PATIENCE_MS) })).json();

  // XMLHttpRequest, since fetch cannot tell how much of a file has left.
  async function post(url, body, onsent) {
    const { csrftoken } = await get("session").catch(() => Promise.reject(new Error(OFFLINE)));
    return new Promise((resolve, reject) => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
      request.open("POST", url);
      request.setRequestHeader("x-csrftoken", csrftoken ?? "");
      request.setRequestHeader("content-type", body instanceof File ? "application/octet-stream" : "application/json");
      if (!onsent) request.timeout = PATIENCE_MS;
      request.upload.onprogress = ({ loaded, total }) => onsent?.(loaded / total);
      request.onerror = request.ontimeout = () => reject(new Error(OFFLINE));
      request.onload = ({ target: { status, response } }) => {
        const fallback = status === 403 ? "Vous n’êtes plus connecté. Ouvrez un lien d’invitation." : OFFLINE;
        if (status === 200 && response) resolve(response);
        else reject(new Error(response?.error ?? fallback, { cause: response?.detail }));
      };
      request.send(body instanceof File ? body : JSON.stringify(body));
    });
  }

  function complain(place, error) {
    place.querySelector(":scope > .fault")?.remove();
    if (!error) return;
    const detail = error.cause ? element("small", error.cause, { lang: "en" }) : [];
    const fault = element("p", [error.message, detail].flat(), { className: "fault", role: "alert" });
    place.append(fault);
    fault.scrollIntoView({ block: "nearest" });
  }

  // One at a time, so that a double tap sends once. What was typed stays where it is if it fails.
  async function sending(form, send) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    complain(form);
    try {
      return await send();
    } catch (error) {
      complain(form, error);
    } finally {
      form.ariaBusy = "false";
    }
  }

  // A reload would cancel a link that is slow to open. A download also starts as one, hence the limit.
  let leftAt = -Infinity;
  addEventListener("beforeunload", () => (leftAt = performance.now()));
  const isLeaving = () => performance.now() - leftAt < PATIENCE_MS;
  const isBusy = () => document.querySelector("dialog[open], .popover:not([hidden]), [aria-busy=true]") || document.activeElement?.matches("textarea, input") || String(getSelection());
  const showsRulings = ({ game }) =>
    document.querySelector("[data-lists-rulings]") ||
    ((config.game ?? game) === game && document.querySelector(".document, .card, .answer:not([hidden]), .hit"));
  const told = new Set(tab.get("dismissed"));

  async function follow() {
    const pageAge = performance.now() / 1000;
    const news = document.hidden ? [] : await get("news").catch(() => []);
    for (const item of news.filter(({ game }) => (config.game ?? game) === game)) {
      if (!told.has(item.id) && (item.written < SHOWN_SECONDS || item.built === null)) {
        told.add(item.id);
        const dismiss = () => tab.set("dismissed", [...(tab.get("dismissed") ?? []), item.id]);
        const seconds = SHOWN_SECONDS - (item.built === null ? 0 : item.written);
        tell([element("b", item.heading), item.text], seconds, dismiss).classList.add("news");
      }
    }
    // Built since this page was asked for, so the page may lack it.
    const missed = news.some((item) => item.built !== null && item.built < pageAge && showsRulings(item));
    if (missed && !isBusy() && !isLeaving()) location.reload();
    else setTimeout(follow, POLL_MS);
  }

  const script = (name) => new Promise((onload) => document.head.append(element("script", [], { src: address(`assets/${name}.js`), onload })));
  async function start() {
    document.body.append(toasts);
    if (tab.get("message")) tell(tab.get("message"));
    tab.set("message");
    if (!document.querySelector("main > .desk") || document.querySelector("[data-lists-rulings]")) follow();
    const session = (desk.session = await get("session").catch(() => ({})));
    if (!session.name) return;
    document.querySelector(".bar")?.append(element("a", "Bureau", { className: "to-desk", href: address(""), lang: "fr" }));
    if (session.judges) await script("judge");
  }

  const desk = { address, button, kept, tab, tell, get, post, complain, sending };
  start();
  return desk;
})(Arbitre);
