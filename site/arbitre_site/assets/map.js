// Lights up the arcs of the section under the pointer, the finger or the keyboard's focus.
"use strict";
(() => {
  const map = document.querySelector(".map");
  if (!map) return;
  const rows = [...map.querySelectorAll("li")];
  const arcs = [...map.querySelectorAll("path")];

  function light(row) {
    const lit = new Set(row < 0 ? [] : [row]);
    for (const arc of arcs) {
      const ends = arc.dataset.ends.split(" ").map(Number);
      if (arc.classList.toggle("lit", ends.includes(row))) for (const end of ends) lit.add(end);
    }
    rows.forEach((each, place) => each.classList.toggle("lit", lit.has(place)));
    map.classList.toggle("focused", lit.size > 0);
  }

  function point({ clientY }) {
    const { top, height } = map.getBoundingClientRect();
    light(Math.floor(((clientY - top) / height) * rows.length));
  }

  map.addEventListener("pointermove", point);
  map.addEventListener("pointerdown", point);
  map.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && light(-1));
  map.addEventListener("focusin", ({ target }) => light(rows.indexOf(target.closest("li"))));
})();
