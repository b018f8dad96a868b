// The table of contents, which follows the reader.
"use strict";
(() => {
  const contents = document.querySelector(".contents");
  if (!contents) return;
  const drawer = contents.querySelector("details");
  const list = contents.querySelector("ol");
  const beside = matchMedia("(min-width: 60rem)");
  const links = [...list.querySelectorAll("a")];
  const sections = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  let current, waiting;

  function reveal() {
    if (!current || !drawer.open) return;
    const [link, frame] = [current.getBoundingClientRect(), list.getBoundingClientRect()];
    if (link.top < frame.top || link.bottom > frame.bottom) list.scrollTop += link.top - frame.top - frame.height / 3;
  }

  function follow() {
    waiting = false;
    const page = document.documentElement;
    let line = parseFloat(getComputedStyle(page).scrollPaddingTop) + 24;
    // The last sections can never reach the top of the screen.
    if (scrollY && scrollY + innerHeight >= page.scrollHeight - 2) {
      const aimed = document.querySelector(":target")?.getBoundingClientRect().top;
      line = aimed > 0 ? aimed + 1 : innerHeight / 2;
    }
    let [low, high] = [0, sections.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sections[middle].getBoundingClientRect().top <= line) low = middle + 1;
      else high = middle;
    }
    if (links[low - 1] === current) return;
    current?.removeAttribute("aria-current");
    current = links[low - 1];
    current?.setAttribute("aria-current", "location");
    contents.querySelector(".here").textContent = current?.textContent ?? "";
    reveal();
  }

  const place = () => (drawer.open = beside.matches);
  addEventListener("scroll", () => (waiting ||= requestAnimationFrame(follow)), { passive: true });
  addEventListener("click", ({ target }) => target.closest?.(".contents summary") || place());
  addEventListener("keydown", ({ key }) => key === "Escape" && place());
  drawer.addEventListener("toggle", reveal);
  beside.addEventListener("change", place);
  contents.classList.add("following");
  place();
  follow();
})();
