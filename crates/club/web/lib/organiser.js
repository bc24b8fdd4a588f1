// The organiser's token, and requests that carry it.

import { api, insist, isRefusal, randomWord } from "./api.js";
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

/** The last change, while it is not known whether it was made. */
let unanswered = { what: "", name: "" };

/**
 * Asks for a change that must not be made twice. It is sent again while no reply comes, and is the
 * same request still if the organiser then presses the button again.
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 */
export async function organiseOnce(path, body, method) {
  const what = JSON.stringify([path, body, method]);
  if (unanswered.what !== what) unanswered = { what, name: randomWord() };
  const asked = unanswered;
  try {
    const reply = await insist(() => organise(`${path}?request=${asked.name}`, body, method));
    asked.what = "";
    return reply;
  } catch (error) {
    if (!isRefusal(error, "offline")) asked.what = "";
    throw error;
  }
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
