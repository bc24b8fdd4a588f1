// Every table at a glance, for the organiser.

import { sheet } from "../lib/dialogs.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { counted } from "../lib/words.js";
import { watchRoom } from "../room/calls.js";
import { Wall } from "../room/wall.js";
import { count, enterResult, rule } from "../table/rulings.js";
import { emptyState, organisersClub, showPage } from "./chrome.js";
import { sheetLink } from "./sheet.js";

/** Each board takes a connection, and a browser allows only so many. */
const MOST_SHOWN = 100;

/**
 * The room is told first, so that a game that is made meanwhile is not missed.
 * @param {boolean} paused
 */
async function pauseAll(paused) {
  await organise("room", { paused });
  /** @type {Room} */
  const { tables } = await organise("room?tables=true");
  const others = tables.filter((table) => table.timed && table.paused !== paused);
  await Promise.all(others.map((table) => rule(table, paused ? "pause" : "resume")));
}

export async function overviewPage() {
  const club = await organisersClub();
  if (!club) return;
  const [wall, heading, note] = [new Wall(), h("div", { class: "row heading" }), h("div")];
  const small = { class: "small wide" };
  const actions = (/** @type {Listed} */ { id, moves }) => {
    const withLatest = (/** @type {(game: Listed) => Promise<void>} */ deed) => () =>
      organise(`games/${id}`).then(deed).then(refresh);
    return [
      button("Result", withLatest(enterResult), small),
      moves > 0 && button("Count", withLatest(count), small),
      linkButton("Manage", `/games/${id}/manage`, small.class),
    ];
  };
  const everyClock = (/** @type {boolean} */ paused) =>
    button(`${paused ? "Pause" : "Resume"} all clocks`, () => pauseAll(paused).then(refresh));
  const clear = (/** @type {Listed[]} */ tables) => {
    const note = h("p", {}, "Each is made void. That can be withdrawn, on its Manage page.");
    const voidAll = async () => {
      // A game that has ended since the page was drawn keeps its result.
      for (const { id } of tables) {
        const game = await organise(`games/${id}`);
        if (!game.result) await rule(game, "void");
      }
      await pauseAll(false);
    };
    return sheet(`Clear ${counted(tables.length, "table")}?`, note, "Clear", voidAll).then(refresh);
  };

  const refresh = await watchRoom(({ tables, paused }) => {
    const [ids, unshown] = [tables.map((table) => table.id), tables.length - MOST_SHOWN];
    refill(heading, [ids, paused, tables.map((table) => table.paused)], () => [
      h("h1", {}, `${counted(tables.length, "table")} under way`),
      h("div", { class: "row" },
        tables.some((table) => table.timed && !table.paused) && everyClock(true),
        (paused || tables.some((table) => table.paused)) && everyClock(false),
        ids.length > 0 && [
          linkButton("Print QR codes", sheetLink(ids)),
          button("Clear the tables", () => clear(tables), { class: "quiet" }),
        ],
      ),
    ]);
    wall.show(tables.slice(0, MOST_SHOWN), actions);
    refill(note, unshown, () => [
      !tables.length && emptyState("Nobody is playing", "Games show here while they last.",
        linkButton("New game", "/new", "primary")),
      unshown > 0 && emptyState(`And ${unshown} more`, "The list of tables has them all."),
    ]);
  }, { tables: true });
  showPage("Overview", club, heading, wall.element, note);
}
