// Keeping a page up to date with what is not pushed: the lobby, the room and events.

import { isRefusal } from "./api.js";
import { h } from "./dom.js";

const EVERY = 2_000;
const warning = h("p", { class: "tag offline floating", role: "status" }, "Reconnecting…");

/**
 * Shows something now, and again and again while the page is in sight.
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {(latest: T) => void} show
 * @returns {Promise<() => Promise<void>>} a way to refresh it at once
 */
export async function poll(fetch, show, every = EVERY) {
  let [asked, shown] = [0, 0];
  const refresh = async () => {
    const number = ++asked;
    const latest = await fetch();
    warning.remove();
    // A slow reply must not undo a later one.
    if (number < shown) return;
    shown = number;
    show(latest);
  };
  const fail = (/** @type {unknown} */ error) =>
    isRefusal(error, "offline") && document.body.append(warning);
  const again = async () => {
    if (!document.hidden) await refresh().catch(fail);
    setTimeout(again, every);
  };
  await refresh();
  setTimeout(again, every);
  return refresh;
}
