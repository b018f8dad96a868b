// Zooms what a frame holds: by pinch, double tap, wheel or keys. The frame itself scrolls as usual.
"use strict";
Arbitre.zoomable = (frame, content, { narrowest, widest }) => {
  const [STEP, TAP_ZOOM, WHEEL_PIXELS] = [1.4, 2.5, 200];
  const width = () => content.getBoundingClientRect().width;
  let pinch;

  // A point of the screen, in fractions of the content.
  function under({ x, y }) {
    const box = content.getBoundingClientRect();
    return { x: (x - box.left) / box.width, y: (y - box.top) / box.height };
  }

  function centre() {
    const { left, top } = frame.getBoundingClientRect();
    return { x: left + frame.clientWidth / 2, y: top + frame.clientHeight / 2 };
  }

  function resize(wanted, point = centre(), held = under(point)) {
    content.style.width = `${Math.max(narrowest(), Math.min(wanted, widest()))}px`;
    const box = content.getBoundingClientRect();
    frame.scrollBy(box.left + held.x * box.width - point.x, box.top + held.y * box.height - point.y);
  }

  const step = (direction) => resize(width() * STEP ** direction);

  function fingers({ touches: [one, other] }) {
    const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    return { apart, x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
  }

  const listen = (type, listener) => frame.addEventListener(type, listener, { passive: false });
  listen("touchstart", (event) => {
    pinch = event.touches.length === 2 && { ratio: width() / fingers(event).apart, held: under(fingers(event)) };
  });
  listen("touchmove", (event) => {
    if (!pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    resize(pinch.ratio * fingers(event).apart, fingers(event), pinch.held);
  });
  // Safari would zoom the whole page as well.
  listen("gesturestart", (event) => event.preventDefault());
  listen("dblclick", (event) => {
    const whole = Math.min(frame.clientWidth, narrowest() * TAP_ZOOM);
    resize(width() > whole * 1.1 ? narrowest() : width() * TAP_ZOOM, event);
  });
  // A trackpad's pinch comes as a wheel with the control key.
  listen("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    resize(width() * Math.exp(-event.deltaY / WHEEL_PIXELS), event);
  });
  listen("keydown", ({ key, ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey && ["+", "=", "-"].includes(key)) step(key === "-" ? -1 : 1);
  });
  return { resize, step };
};
