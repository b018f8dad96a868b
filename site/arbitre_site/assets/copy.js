// Copies a text, and says so on the button that asked for it.
"use strict";
Arbitre.copy = (({ words, element }) => {
  async function copy(text, button) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A club's server on plain HTTP gets no clipboard API.
      const field = element("textarea", text, { className: "unseen", readOnly: true });
      button.after(field);
      field.select();
      const copied = document.execCommand("copy");
      field.remove();
      button.focus();
      if (!copied) return void prompt(button.textContent, text);
    }
    button.dataset.label ??= button.textContent;
    button.textContent = `${words.copied} ✓`;
    setTimeout(() => (button.textContent = button.dataset.label), 1600);
  }

  return copy;
})(Arbitre);
