// A second tap never does a second thing. Whatever a tap brings about may appear under the finger,
// so for a moment its spot is shielded. style/base.css covers it, so that nothing there looks
// pressed, but a tap is judged by when it was made: a busy phone may hear of it late.

/** Two taps that are closer than this in time, and in pixels, are one. */
const [DOUBLE_TAP, RADIUS] = [500, 30];
/** A finger that has waited for the server needs this long to see that it has answered. */
const REACTION = 250;
/** After this long, a tap has nothing to do with what changes on the screen. */
const FORGOTTEN = 5_000;

const page = document.documentElement;
let tap = { x: 0, y: 0, at: -Infinity, shieldedUntil: 0 };
/** The last button that the keyboard has pressed, and when a key last went down. */
let [typed, keyedAt] = [{ label: "", at: -Infinity }, 0];
let timer = 0;

/** Shields the spot of the last tap. */
export function shieldTap(time = DOUBLE_TAP) {
  const now = performance.now();
  if (now - tap.at > FORGOTTEN || now + time < tap.shieldedUntil) return;
  tap.shieldedUntil = now + time;
  page.style.setProperty("--tap-x", `${tap.x}px`);
  page.style.setProperty("--tap-y", `${tap.y}px`);
  page.classList.add("shielded");
  clearTimeout(timer);
  timer = window.setTimeout(() => page.classList.remove("shielded"), time);
}

/** Shields it again, since the server's answer is about to change what is there. */
export function shieldTapAgain() {
  if (tap.shieldedUntil) shieldTap(REACTION);
}

/** @param {MouseEvent} event */
function isShielded({ clientX, clientY, timeStamp }) {
  const isNear = Math.hypot(clientX - tap.x, clientY - tap.y) < RADIUS;
  return isNear && (timeStamp < tap.shieldedUntil || page.classList.contains("shielded"));
}

/** @param {Element} button */
function isTypedTwice({ textContent }) {
  const last = typed;
  typed = { label: textContent ?? "", at: keyedAt };
  return last.label === typed.label && typed.at - last.at < DOUBLE_TAP;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("keydown", (event) => (keyedAt = event.timeStamp), { capture: true });

addEventListener("pointerup", (event) => {
  if (isShielded(event)) return swallow(event);
  tap = { x: event.clientX, y: event.clientY, at: performance.now(), shieldedUntil: 0 };
  page.classList.remove("shielded");
}, { capture: true });

// A button that is meant to be pressed again and again says so with `data-repeats`.
addEventListener("click", (event) => {
  const { target, detail: isByPointer } = event;
  const button = target instanceof Element ? target.closest("button:not([data-repeats])") : null;
  if (!isByPointer) {
    if (button?.matches(":focus") && isTypedTwice(button)) swallow(event);
  } else if (isShielded(event)) {
    swallow(event);
  } else if (button || target instanceof HTMLDialogElement) {
    shieldTap();
  }
}, { capture: true });
