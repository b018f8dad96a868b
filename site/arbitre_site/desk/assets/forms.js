// The forms of the desk's own pages, and the progress of what they start.
"use strict";
(({ part, element, fold, queryString, desk: { button, tab, tell, get, post, complain, sending } }) => {
  const PROGRESS_MS = 600;
  const typeset = (text) => text.replace(/ ([:;?»])|(«) /g, "$2\u00a0$1");
  const typed = (form) => Object.fromEntries(new FormData(form));

  function confirmed(question, action) {
    return new Promise((resolve) => {
      const buttons = [button(action, () => dialog.close("yes"), "danger"), button("Non", () => dialog.close(), "quiet")];
      const dialog = element("dialog", [element("p", typeset(question)), element("p", buttons, { className: "actions" })], { className: "desk", ariaLabel: action });
      dialog.onclose = () => (dialog.remove(), resolve(dialog.returnValue === "yes"));
      document.body.append(dialog);
      dialog.showModal();
      buttons[1].focus();
    });
  }

  // The reply comes only when the library is built again, which takes minutes for a scan.
  async function withProgress(place, url, body, most) {
    if (body.size > most) throw new Error(`Ce fichier est trop lourd : ${most / 1e6} Mo au plus.`);
    const [bar, words] = [element("progress", [], { ariaLabel: "Avancement" }), element("small", [])];
    const shown = element("p", [bar, words], { className: "working" });
    const show = (text, share) => ((words.textContent = text), share === undefined ? bar.removeAttribute("value") : (bar.value = share));
    let sent = !(body instanceof File);
    const timer = setInterval(async () => {
      const step = sent && (await get("progress").catch(() => null));
      if (!Array.isArray(step)) return;
      const [name, done, total] = step;
      if (total > 1) show(`${/pictures/.test(name) ? "Images" : "Lecture"} : ${done} sur ${total}`, done / total);
    }, PROGRESS_MS);
    show(sent ? "Un instant…" : "Envoi…");
    place.append(shown);
    try {
      return await post(url, body, (share) => ((sent = share === 1) ? show("Un instant…") : show("Envoi…", share)));
    } finally {
      clearInterval(timer);
      shown.remove();
    }
  }

  async function submit(form, submitter) {
    if (form.dataset.confirm && !(await confirmed(form.dataset.confirm, submitter.textContent))) return;
    const file = form.querySelector("[type=file]")?.files[0];
    const url = form.dataset.post + (file ? queryString({ name: file.name }) : "");
    const reply = await sending(form, () => withProgress(form, url, file ?? typed(form), form.dataset.most));
    if (!reply) return;
    form.inert = true;
    if (form.closest(".desk").querySelector("[data-lists-rulings]")) return; // the news reloads it, once built
    tab.set("message", reply.message);
    tab.set(`draft ${form.dataset.post}`);
    const next = reply.go || form.dataset.then;
    if (next) scrollTo({ top: 0, behavior: "instant" }); // where the result shows, should this page be the next
    if (next && new URL(next, location.href).href !== location.href) location.assign(next);
    else location.reload();
  }

  for (const form of document.querySelectorAll("form[data-post]")) {
    form.onsubmit = (event) => (event.preventDefault(), submit(form, event.submitter));
    const long = form.querySelector("textarea[name]");
    if (long) {
      long.value ||= tab.get(`draft ${form.dataset.post}`) ?? "";
      long.oninput = () => tab.set(`draft ${form.dataset.post}`, long.value);
    }
  }
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  function uploads(form) {
    const [input, { game, replaces }] = [form.querySelector("[type=file]"), form.elements];
    const editions = [...replaces.options];
    function adapt() {
      replaces.replaceChildren(...editions.filter((option) => !option.value || option.dataset.game === game.value));
      replaces.value = "";
      for (const [set, off] of [[part("new-game"), game.value], [part("edition"), !game.value || input.files.length > 1]]) set.hidden = set.disabled = !!off;
    }
    async function send(file, values) {
      const row = element("li", element("b", file.name), { className: "panel" });
      part("uploads").prepend(row);
      row.scrollIntoView({ block: "center" });
      try {
        const { message, links } = await withProgress(row, form.dataset.upload + queryString({ ...values, name: file.name }), file, form.dataset.most);
        const buttons = Object.entries(links).map(([label, href]) => element("a", label, { className: "button quiet", href }));
        row.append(element("p", typeset(message), { className: "success" }), element("p", buttons, { className: "actions" }));
        row.scrollIntoView({ block: "nearest" });
        return true;
      } catch (error) {
        complain(row, error);
      }
    }
    form.onsubmit = (event) => {
      event.preventDefault();
      const [values, failed] = [typed(form), new DataTransfer()];
      sending(form, async () => {
        for (const file of [...input.files]) if (!(await send(file, values))) failed.items.add(file);
        input.files = failed.files;
      });
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer.files.length) input.files = event.dataTransfer.files;
      adapt();
    });
    addEventListener("beforeunload", (event) => form.ariaBusy === "true" && event.preventDefault());
    game.onchange = adapt;
    input.onchange = () => (input.files.length > 1 || part("edition").disabled) && adapt();
    adapt();
  }
  if (part("upload")) uploads(part("upload"));

  // Without HTTPS a browser gives no clipboard, but still copies a selection.
  for (const copier of document.querySelectorAll("[data-copies]")) {
    copier.onclick = () => {
      const source = document.getElementById(copier.dataset.copies);
      if (source.select) source.select();
      else getSelection().selectAllChildren(source);
      tell(document.execCommand("copy") ? "C’est copié." : "Le texte est sélectionné : copiez-le.");
    };
  }

  document.addEventListener("selectionchange", () => {
    const words = String(getSelection()).trim();
    if (!words || !getSelection().anchorNode?.parentElement?.closest(".as-read")) return;
    for (const input of document.querySelectorAll("[data-takes-selection]")) input.value = words;
  });

  document.querySelector("[data-filters-rows]")?.addEventListener("input", ({ target }) => {
    for (const row of document.querySelectorAll(".rows li")) row.hidden = !fold(row.querySelector("b").textContent).includes(fold(target.value));
  });
})(Arbitre);
