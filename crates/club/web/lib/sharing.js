// Handing a link to somebody.

import { api } from "./api.js";
import { toast } from "./dialogs.js";
import { h } from "./dom.js";

/**
 * @param {string} link
 * @param {string} label
 */
export function qrCode(link, label) {
  const image = h("img", { class: "qr", alt: `QR code: ${label}` });
  void api("qr", { body: { link } }).then(({ svg }) => {
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });
  return image;
}

/**
 * The clipboard API is missing over plain http, so this selects the text and copies that.
 * @param {string} link
 */
export function copyLink(link) {
  const field = h("input", { value: link, class: "unseen", readonly: true });
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, link.length);
  toast(document.execCommand("copy") ? "The link is copied" : link);
  field.remove();
}
