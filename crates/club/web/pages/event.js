// One event: its rounds and its standings, and for the organiser the means to run it.

import { dayOf } from "../event/dates.js";
import { entrantList, listedIn } from "../event/entrants.js";
import { byes, pairing } from "../event/pairings.js";
import { standingsTable } from "../event/standings.js";
import { download } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, h, linkButton, refill } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { organise, organiseOnce } from "../lib/organiser.js";
import { poll } from "../lib/poll.js";
import { counted, stateOf } from "../lib/words.js";
import { enterResult } from "../table/rulings.js";
import { card, emptyState, fetchClub, showPage } from "./chrome.js";
import { sheetLink } from "./sheet.js";

class EventPage {
  #date = h("p", { class: "muted" });
  #actions = h("div", { class: "row" });
  #rounds = h("div", { class: "stack" });
  #standings = h("div", { class: "stack" });
  #entrants = h("div", { class: "stack" });
  #refresh = async () => {};
  #club;
  #path;

  /**
   * @param {Club} club
   * @param {string} id
   */
  constructor(club, id) {
    this.#club = club;
    this.#path = `events/${id}`;
  }

  /** @param {string} name */
  async open(name) {
    this.#refresh = await poll(() => organise(this.#path), (event) => this.#show(event));
    showPage(name, this.#club,
      h("div", { class: "row heading" },
        h("div", {}, h("h1", {}, name), this.#date), this.#actions),
      h("div", { class: "split" },
        this.#rounds,
        h("div", { class: "stack" },
          card("Standings", this.#standings),
          this.#club.organiser && card("Entrants", this.#entrants),
        ),
      ),
    );
  }

  /** @param {ClubEvent} event */
  #show(event) {
    const { name, date, entrants, rounds, standings, shown } = event;
    this.#date.textContent = dayOf(date);
    const soFar = `${counted(listedIn(event).length, "entrant")} so far.`;
    const none = emptyState("No round yet", soFar);
    refill(this.#rounds, [rounds, entrants], () =>
      rounds.length ? rounds.map((_, index) => this.#round(event, index)).reverse() : none);
    const save = (/** @type {string} */ route, /** @type {string} */ ending) => () => {
      const file = `${[date, name].filter(Boolean).join(" ")}.${ending}`;
      return download(`${this.#path}/${route}.${ending}`, file, keyring.organiser);
    };
    refill(this.#standings, [standings, entrants, date], () => [
      h("div", { class: "scrolls", tabindex: 0 }, standingsTable(event)),
      h("div", { class: "row" },
        button("Save as CSV", save("standings", "csv"), { class: "wide" }),
        this.#club.organiser && rounds.length > 0 &&
          button("Save all games", save("games", "zip"), { class: "wide" }),
      ),
    ]);
    if (!this.#club.organiser) return;
    const amend = (/** @type {object} */ change) =>
      organiseOnce(this.#path, change).then(this.#refresh);
    refill(this.#entrants, entrants, () => [
      entrantList(event, amend),
      button("Delete the event", () => this.#delete(event), { class: "quiet" }),
    ]);
    const awaited = rounds.at(-1)?.tables.filter((table) => !table.result).length ?? 0;
    const project = () => organise("room", { event: shown ? null : event.id }).then(this.#refresh);
    refill(this.#actions, [rounds.length, awaited, shown], () => [
      button(shown ? "Take off the projector" : "Put on the projector", project),
      awaited
        ? button(`${counted(awaited, "result")} to come`, () => {}, { disabled: true })
        : linkButton(`Pair round ${rounds.length + 1}`, `/new?event=${event.id}`, "primary"),
    ]);
  }

  /**
   * @param {ClubEvent} event
   * @param {number} index
   */
  #round(event, index) {
    const [round, { organiser }] = [event.rounds[index], this.#club];
    const row = (/** @type {Listed} */ table) => pairing(table,
      h("span", { class: "muted state" }, stateOf(table)),
      h("div", { class: "row" },
        organiser && button("Result", () => enterResult(table).then(this.#refresh), {
          class: table.result ? "small" : "primary small",
        }),
        organiser
          ? linkButton("Manage", `/games/${table.id}/manage`, "small")
          : linkButton("Open", `/games/${table.id}`, "small"),
      ),
    );
    const isLast = index === event.rounds.length - 1;
    return card(`Round ${index + 1}: ${round.tables[0]?.title}`,
      h("ul", { "aria-label": `Round ${index + 1}` }, round.tables.map(row)),
      byes(event, round),
      organiser && isLast && h("div", { class: "row" },
        linkButton("Print QR codes", sheetLink(round.tables.map((table) => table.id))),
        button("Take the round back", () => this.#unpair(index + 1), { class: "quiet" }),
      ),
    );
  }

  /** @param {number} number */
  async #unpair(number) {
    const note = h("p", {}, "Its results no longer count, and its unfinished games are made void.");
    if (!(await sheet(`Take round ${number} back?`, note, "Take it back"))) return;
    await organiseOnce(`${this.#path}/rounds/${number}`, undefined, "DELETE");
    await this.#refresh();
  }

  /** @param {ClubEvent} event */
  async #delete({ name }) {
    const note = h("p", {}, "Its list and its standings go for good. Its games stay.");
    if (!(await sheet(`Delete ${name}?`, note, "Delete"))) return;
    await organiseOnce(this.#path, undefined, "DELETE");
    location.href = "/events";
  }
}

/** @param {string} id */
export async function eventPage(id) {
  const [club, { name }] = await Promise.all([fetchClub(), organise(`events/${id}`)]);
  await new EventPage(club, id).open(name);
}
