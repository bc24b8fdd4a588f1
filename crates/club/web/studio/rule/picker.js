// Picking points on a board.

import { sheet } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { Stage } from "../../table/stage.js";
import { askPlainly } from "../live/trial.js";

/**
 * @param {string} size
 * @param {string[]} names the points that are picked already
 * @returns {Promise<string[] | null>}
 */
export async function pickPoints(size, names) {
  /** @type {TrialReport} */
  const { frame } = await askPlainly("report", { settings: [`size=${size}`] });
  const [stage, all] = [new Stage(), frame.geometry.names];
  const picked = new Set(names.map((name) => all.indexOf(name)).filter((point) => point >= 0));
  stage.show(frame, null);
  const [board] = stage.boards;
  board.listener = {
    hover() {},
    pick(point) {
      if (!picked.delete(point)) picked.add(point);
      board.pointOut({ taken: [...picked] });
    },
  };
  board.pointOut({ taken: [...picked] });
  const hint = h("p", {}, "Press each point, or press it again to drop it. The rule is then for " +
    `the ${size}×${size} board alone; “Board” in the form chooses another.`);
  const isKept = await sheet("Pick points", [hint, stage.element], "Use these points");
  return isKept ? [...picked].sort((a, b) => a - b).map((point) => all[point]) : null;
}
