// An organiser in the studio, on a laptop or a tablet.

import { expect } from "@playwright/test";

import { Person } from "../club.js";

/**
 * The place on the screen of a place in a drawing.
 * @param {import("@playwright/test").Locator} drawing
 * @param {number[]} place
 * @returns {Promise<[number, number]>}
 */
async function onScreen(drawing, place) {
  await drawing.scrollIntoViewIfNeeded();
  return drawing.evaluate((svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
  }, place);
}

export class Author extends Person {
  /** @param {Person} person */
  constructor({ page, hasTouch }) {
    super(page, hasTouch);
    this.live = page.getByRole("region", { name: "Live board" });
    this.board = this.live.locator(".board");
    this.script = page.getByRole("textbox", { name: "Script" });
    this.verdict = page.locator(".verdict:not([aria-busy])");
    this.canvas = page.locator(".canvas");
  }

  /**
   * @param {string} kind
   * @param {string} title
   * @param {string} [origin]
   */
  async start(kind, title, origin) {
    await this.press("Studio");
    await this.press(new RegExp(`^${kind}`));
    await this.page.getByLabel("What is it called?").fill(title);
    if (origin) await this.page.getByLabel("Start from").selectOption({ label: origin });
    await this.press("Start");
    await expect(this.verdict).not.toBeEmpty();
  }

  /**
   * Chooses from the last of the menus that have a name.
   * @param {string} name
   * @param {string} label
   */
  pick(name, label) {
    return this.page.getByRole("combobox", { name, exact: true }).last().selectOption({ label });
  }

  async runs() {
    await expect(this.verdict).toContainText("It runs.");
  }

  async offer() {
    await this.runs();
    await this.press("Offer to the club");
    await expect(this.page.getByText("The club has this version.")).toBeVisible();
  }

  /**
   * Presses a point of a lattice.
   * @param {string} name
   * @param {number} rows
   */
  async point(name, rows = 9, board = this.board) {
    const place = ["ABCDEFGHJ".indexOf(name[0]), rows - Number(name.slice(1))];
    await expect(this.page.locator("html")).not.toHaveClass(/shielded/);
    await this.#pressAt(await onScreen(board.locator("> svg"), place));
  }

  /**
   * Takes a step on the live board, and waits for what comes of it.
   * @param {string} name
   */
  async step(name, rows = 9) {
    await this.point(name, rows);
    await expect(this.page.getByRole("region", { name: "The last step" })).toContainText(name);
  }

  /** @param {[number, number]} place */
  #pressAt(place) {
    return this.hasTouch ? this.page.touchscreen.tap(...place) : this.page.mouse.click(...place);
  }

  /** @param {...number[]} places on the canvas */
  async draw(...places) {
    await expect(this.page.locator("html")).not.toHaveClass(/shielded/);
    for (const place of places) await this.#pressAt(await onScreen(this.canvas, place));
  }

  /**
   * @param {number[]} from
   * @param {number[]} to
   */
  async drag(from, to) {
    await this.page.mouse.move(...(await onScreen(this.canvas, from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await onScreen(this.canvas, to)), { steps: 3 });
    await this.page.mouse.up();
  }
}
