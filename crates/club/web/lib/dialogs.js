// Messages and questions.

import { button, form, h, once } from "./dom.js";
import { capitalised, phrase } from "./words.js";

const TOAST_LASTS = 4_000;

export function dropToast() {
  document.querySelector(".toast")?.remove();
}

/** @param {string} text */
export function toast(text) {
  const element = h("div", { class: "toast", role: "alert" }, phrase(capitalised(text)));
  dropToast();
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_LASTS);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  const message = messageOf(error);
  // A script's error has a listing, which takes time to read.
  if (message.includes("\n")) void sheet("The script failed", h("pre", {}, message));
  else toast(message);
}

/**
 * Shows something over the page until it is closed.
 * @param {string} title
 * @param {Child} content
 * @param {string} [yes] the label of a button that answers yes
 * @param {() => Promise<unknown>} [deed] what yes does; if that fails, the sheet stays open
 * @returns {Promise<boolean>}
 */
export function sheet(title, content, yes, deed = async () => {}) {
  const dialog = h("dialog", { "aria-label": title });
  const assent = h("button", { class: "primary" }, yes);
  const buttons = h("div", { class: "row end" },
    button(yes ? "Cancel" : "Close", () => dialog.close()),
    yes && assent,
  );
  const submit = () => once(assent, () => deed().then(() => dialog.close("yes")));
  dialog.append(form(submit, {}, h("h2", {}, title), content, buttons));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
