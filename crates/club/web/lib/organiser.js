// The organiser's token, and requests that carry it.

import { api } from "./api.js";
import { sheet } from "./dialogs.js";
import { h } from "./dom.js";
import { keyring } from "./keyring.js";
import { qrCode } from "./sharing.js";

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 */
export function organise(path, body, method) {
  return api(path, { token: keyring.organiser, body, method });
}

/** Keeps the token that the address ends in if it is the organiser's, and says whether it is. */
export async function pickUpToken() {
  const token = encodeURIComponent(location.hash.slice(1));
  /** @type {Club} */
  const { organiser } = await api("club", { token });
  if (organiser) keyring.organiser = token;
  // This screen may be on a projector, so the token leaves the address.
  history.replaceState(null, "", location.pathname + location.search);
  return organiser;
}

/**
 * Shows a code that makes another device the organiser's too.
 * @param {string} page the address that it opens
 */
export function handOver(page) {
  return sheet("Continue on your phone", [
    h("p", {}, "Whoever scans this can do all that you can, so keep it off the projector."),
    qrCode(`${page}#${keyring.organiser}`, "the organiser's link"),
  ]);
}
