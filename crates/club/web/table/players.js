// Who plays, whose turn it is, and their clocks.

import { stoneIcon } from "../board/paint.js";
import { h, refill } from "../lib/dom.js";
import { labelled, occupant } from "../lib/words.js";
import { minutesAndSeconds, reading } from "./clock.js";

/** A running clock with less than this left looks urgent. */
const SHORT_OF_TIME = 10_000;

/**
 * @param {Frame} frame
 * @param {Scene} scene
 * @param {Seat} seat
 * @param {number} index
 */
function player(frame, scene, { seat, colour, board, side }, index) {
  const chair = frame.chairs[index];
  const prisoners = colour && scene.boards[board].prisoners[colour];
  const isAway = !chair.bot && !chair.here && !frame.result && !frame.desk;
  const notes = [
    occupant(chair) && labelled(seat),
    side && side !== seat && `team ${side.toUpperCase()}`,
    prisoners && `${prisoners} taken`,
    isAway && (chair.open ? "open" : chair.arrived ? "away" : "not here yet"),
    chair.seconds && `up to ${chair.seconds} s a move`,
    chair.failure && "cannot move",
  ];
  const isToAct = scene.toAct.includes(seat);
  return h("li", { class: isToAct ? "player to-act" : "player", "aria-current": isToAct && "true" },
    stoneIcon(colour),
    h("div", { class: "who" },
      h("strong", {}, occupant(chair) || labelled(seat), seat === scene.you && " (you)"),
      h("small", {}, notes.filter(Boolean).join(", ")),
    ),
    h("div", { class: "clock", role: "timer", "data-seat": index }),
  );
}

/**
 * @param {HTMLElement} list
 * @param {Frame} frame
 * @param {Scene} scene the frame itself, or a moment of a replay
 */
export function showPlayers(list, frame, scene) {
  const prisoners = scene.boards.map((board) => board.prisoners);
  refill(list, [frame.chairs, scene.seats, scene.toAct, scene.you, prisoners], () =>
    scene.seats.map((seat, index) => !seat.official && player(frame, scene, seat, index)));
}

/**
 * @param {HTMLElement} list
 * @param {Clocks | null} clocks
 * @param {number} now
 */
export function showClocks(list, clocks, now) {
  for (const face of list.querySelectorAll("[data-seat]")) {
    const account = clocks?.accounts[Number(face.getAttribute("data-seat"))];
    if (!clocks || !account) continue;
    const { left, note } = reading(clocks.control, account, now);
    const time = minutesAndSeconds(left);
    face.classList.toggle("urgent", account.since !== null && left < SHORT_OF_TIME);
    refill(face, [time, note], () => [h("strong", {}, time), h("small", {}, note)]);
  }
}
