// The caller's hand on a programme: starting or rehearsing it, and steering its clock.

import { sheet } from "../lib/dialogs.js";
import { button, fill, h, refill, select } from "../lib/dom.js";
import { organise, organiseOnce } from "../lib/organiser.js";
import { phrase, tags } from "../lib/words.js";
import { upload } from "../pages/fields.js";
import { minutesAndSeconds } from "../table/clock.js";
import { terms } from "./calls.js";
import { countdown } from "./countdown.js";

/** In a rehearsal a minute takes two seconds. */
const REHEARSAL_SPEED = 30;

export class ProgrammePanel {
  element = h("div", { class: "stack" });
  #chooser = h("div", { class: "stack" });
  #refresh;

  /**
   * @param {Choices["programmes"]} programmes
   * @param {() => Promise<void>} refresh
   */
  constructor(programmes, refresh) {
    this.#refresh = refresh;
    this.#offer(programmes, "");
  }

  /**
   * @param {Choices["programmes"]} programmes
   * @param {string} chosen
   */
  #offer(programmes, chosen) {
    const choices = programmes.map(({ name, title }) => [name, title]);
    const choice = select(choices, chosen, { "aria-label": "Programme" });
    const summary = h("p", { class: "muted" });
    const describe = () => fill(summary, phrase(programmes[choice.selectedIndex]?.summary ?? ""));
    const add = async (/** @type {string} */ name) => {
      /** @type {Choices} */
      const { programmes } = await organise("room/choices");
      if (programmes.some((it) => it.name === name)) return this.#offer(programmes, name);
      throw new Error(`\`${name}\` does nothing by the clock, so it is an option of one game`);
    };
    choice.addEventListener("change", describe);
    describe();
    fill(this.#chooser,
      h("div", { class: "row entry" }, choice, upload("programme", add)),
      summary,
      h("div", { class: "row" },
        button("Rehearse", () => this.#start(choice.value, REHEARSAL_SPEED), { class: "wide" }),
        button("Start", () => this.#start(choice.value, 1), { class: "primary wide" }),
      ),
    );
  }

  /**
   * @param {string} name
   * @param {number} speed
   */
  #start(name, speed) {
    return organiseOnce("room/programme", { name, speed }).then(this.#refresh);
  }

  /** @param {unknown} steering */
  #steer(steering) {
    return organiseOnce("room/programme/steer", { steering }).then(this.#refresh);
  }

  /** @param {Run | null} run */
  show(run) {
    refill(this.element, run, () => (run ? this.#running(run) : this.#chooser));
  }

  /** @param {Run} run */
  #running(run) {
    const { name, title, speed, done, since, next } = run;
    const [wide, isRehearsal] = [{ class: "wide" }, speed !== 1];
    const stop = async () => {
      const note = h("p", {}, "The rules that it has decreed end at every table.");
      if (isRehearsal || (await sheet(`Stop ${title}?`, note, "Stop"))) await this.#steer("stop");
    };
    const pause = since === null
      ? button("Resume", () => this.#steer("resume"), { class: "primary wide" })
      : button("Pause", () => this.#steer("pause"), wide);
    const note = isRehearsal && `Rehearsal, ${speed} times as fast`;
    return [
      h("p", {}, h("strong", {}, title), " ", tags([note, !next && "Finished"])),
      h("div", { class: "row" },
        next && [pause, button("Skip ahead", () => this.#steer({ "skip-to": done }), wide)],
        button("Stop", stop, wide),
        isRehearsal && button("Start for real", () => this.#start(name, 1), wide),
      ),
      h("ol", { class: "timetable", "aria-label": "Timetable" },
        run.items?.map((item, index) => this.#item(run, item, index))),
    ];
  }

  /**
   * @param {Run} run
   * @param {Item} item
   * @param {number} index
   */
  #item({ done, next }, item, index) {
    const time = minutesAndSeconds(item.at);
    const text = { call: "", repeal: "End of ", skip: "Left out: " }[item.kind] + item.text;
    const skip = async () => {
      const note = h("p", {}, "What would still be in force by then is decreed now.");
      if (await sheet(`Skip to ${time}?`, note, "Skip")) await this.#steer({ "skip-to": index });
    };
    return h("li", { class: index < done ? "done" : item.kind === "skip" && "skip" },
      h("time", {}, time),
      h("span", {}, phrase(text), " ", tags(terms(item))),
      index === done && countdown(next),
      index > done && button("›", skip, { class: "quiet small", "aria-label": `Skip to ${time}` }),
    );
  }
}
