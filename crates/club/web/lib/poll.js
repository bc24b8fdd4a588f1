// Keeping a page up to date with what is not pushed: the lobby, the room and events.

import { isRefusal } from "./api.js";
import { h } from "./dom.js";

const EVERY = 2_000;
const warning = h("p", { class: "tag offline floating", role: "status" }, "Reconnecting…");

/**
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {(latest: T) => void} show
 */
function refresher(fetch, show) {
  let [asked, shown] = [0, 0];
  return async () => {
    const number = ++asked;
    const latest = await fetch();
    warning.remove();
    // A slow reply must not undo a later one.
    if (number < shown) return;
    shown = number;
    show(latest);
  };
}

/** @param {unknown} error */
function warn(error) {
  if (isRefusal(error, "offline")) document.body.append(warning);
}

/**
 * @param {() => Promise<void>} refresh
 * @param {number} every
 */
async function repeat(refresh, every) {
  if (!document.hidden) await refresh().catch(warn);
  setTimeout(repeat, every, refresh, every);
}

/**
 * Shows something now, and again and again while the page is in sight. Only the first can fail.
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {(latest: T) => void} show
 * @returns {Promise<() => Promise<void>>} a way to refresh it at once, as after a change. If that
 *   fails, the change has still been made, so it is not reported as if it had not.
 */
export async function poll(fetch, show, every = EVERY) {
  const refresh = refresher(fetch, show);
  await refresh();
  setTimeout(repeat, every, refresh, every);
  return () => refresh().catch(warn);
}

/**
 * The same for a part of a page that can do without it until the club answers.
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {(latest: T) => void} show
 */
export function keepPolling(fetch, show) {
  void repeat(refresher(fetch, show), EVERY);
}
