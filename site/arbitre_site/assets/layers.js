// A sheet that opens over the page takes one step in the history, so that Back closes it and nothing else.
"use strict";
Arbitre.layer = (() => {
  let open; // hides the sheet that is showing
  let leaving; // what to do once its step is undone

  function undo(then) {
    if (!leaving) history.back();
    leaving = then;
  }

  function take() {
    // The reader may scroll under the sheet, and closing it must not scroll them back.
    history.scrollRestoration = "manual";
    history.pushState({ ...history.state, layer: true }, "");
  }

  // Gives the function that closes the sheet. `hide` is called once, however it closes.
  function layer(hide) {
    const previous = open;
    open = hide;
    if (previous) previous();
    else if (leaving) leaving = take;
    else take();
    return () => {
      if (open !== hide) return;
      open = null;
      hide();
      if (leaving) leaving = () => {};
      else undo(() => {});
    };
  }

  function dismiss() {
    const hide = open;
    open = null;
    hide?.();
  }

  addEventListener("popstate", (event) => {
    if (!open && !leaving) return;
    event.stopImmediatePropagation();
    if (!leaving) dismiss();
    // The browser restores the scroll, or not, only after this event.
    leaving ??= () => {};
    setTimeout(() => {
      const then = leaving;
      leaving = null;
      history.scrollRestoration = "auto";
      then();
    });
  }, true);

  // A link leaves from the page's own step, to which Back will return. This runs after every other listener.
  addEventListener("DOMContentLoaded", () =>
    addEventListener("click", (event) => {
      const link = event.target.closest?.("a[href]");
      if (!link || !(open || leaving) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dismiss();
      undo(() => location.assign(link.href));
    }),
  );
  return layer;
})();
