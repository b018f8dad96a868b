// The table of contents, which follows the reader.
"use strict";
(({ layer, decoded }) => {
  const contents = document.querySelector(".contents:has(details)");
  if (!contents) return;
  const drawer = contents.querySelector("details");
  const list = contents.querySelector("ol");
  const beside = matchMedia("(min-width: 60rem)");
  const links = [...list.querySelectorAll("a[href^='#']")];
  const sections = links.map((link) => document.getElementById(decoded(link.hash.slice(1))));
  let current, waiting, closeDrawer;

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
    // A chapter begins with its first heading, whatever stands above it.
    if (document.querySelector(".running")) low ||= 1;
    if (links[low - 1] === current) return;
    current?.removeAttribute("aria-current");
    current = links[low - 1];
    current?.setAttribute("aria-current", "location");
    contents.querySelector(".here").textContent = current?.textContent ?? "";
    reveal();
  }

  const place = () => (closeDrawer ? closeDrawer() : (drawer.open = beside.matches));
  addEventListener("scroll", () => (waiting ||= requestAnimationFrame(follow)), { passive: true });
  addEventListener("click", (event) => {
    if (!event.target.closest?.(".contents summary")) return place();
    event.preventDefault();
    if (drawer.open) return place();
    drawer.open = true;
    closeDrawer = layer(() => ((closeDrawer = null), place()));
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && place());
  drawer.addEventListener("toggle", reveal);
  beside.addEventListener("change", place);
  contents.classList.add("following");
  place();
  follow();
})(Arbitre);
