// Countdowns in club time. Each one on the page runs by itself.

import { h } from "../lib/dom.js";
import { minutesAndSeconds } from "../table/clock.js";

const TICK = 200;
/** After a longer silence the server may be down, and then its time stands still. */
const SILENCE = 5_000;
const URGENT = 10_000;

/** @type {WeakMap<Element, Countdown>} */
const countdowns = new WeakMap();
let heard = { time: 0, at: 0 };

/** @param {number} time the server's word on what time it is */
export function setClubTime(time) {
  heard = { time, at: performance.now() };
}

function clubTime() {
  return heard.time + Math.max(0, Math.min(SILENCE, performance.now() - heard.at));
}

/** @param {HTMLElement} element */
function draw(element) {
  const { whole = 0, left = 0, since = null, speed = 1 } = countdowns.get(element) ?? {};
  const now = clubTime();
  const rest = Math.max(0, left - (since === null ? 0 : Math.max(0, now - since) * speed));
  const text = minutesAndSeconds(rest);
  if (element.textContent === text) return element;
  element.textContent = text;
  element.classList.toggle("urgent", since !== null && rest <= URGENT);
  element.style.setProperty("--left", `${whole ? (100 * rest) / whole : 0}%`);
  return element;
}

/** @param {Countdown | null | undefined} time */
export function countdown(time) {
  if (!time) return null;
  const element = h("span", { class: "countdown", role: "timer" });
  element.classList.toggle("paused", time.since === null);
  countdowns.set(element, time);
  return draw(element);
}

setInterval(() => {
  for (const element of document.querySelectorAll(".countdown")) {
    if (element instanceof HTMLElement) draw(element);
  }
}, TICK);
