// A club for each test, and people at it, each with a browser of their own.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { startServer } from "../../scripts/club-server.js";

export const HENKA = process.env.HENKA ?? "target/debug/henka";
const PROJECTOR = { viewport: { width: 1280, height: 720 }, hasTouch: false, isMobile: false };
/** The seconds between the two taps of a double tap. */
const DOUBLE_TAP = 0.2;
const ACT = /\/act(\?|$)/;

/** @typedef {string | RegExp | import("@playwright/test").Locator} Target a control, or its name */

/** Somebody who taps on a phone, or clicks on a desktop. */
export class Person {
  /**
   * @param {import("@playwright/test").Page} page
   * @param {boolean} hasTouch
   */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.status = page.locator(".status");
    this.log = page.getByRole("list", { name: "Announcements" });
    this.rules = page.getByRole("list", { name: "Rules in force" });
    this.board = page.locator("main > .stage > figure:not(.other) .board");
  }

  /** @param {Target} target */
  #control(target) {
    if (typeof target !== "string" && !(target instanceof RegExp)) return target;
    const options = { name: target, exact: true };
    const scope = this.page.locator("dialog[open], body:not(:has(dialog[open]))");
    return scope.getByRole("button", options).or(scope.getByRole("link", options)).first();
  }

  /** @param {Target} target */
  async press(target) {
    await this.#control(target).click();
  }

  /**
   * @param {string} name a select's
   * @param {string | {label: string}} option
   */
  choose(name, option) {
    return this.page.getByRole("combobox", { name, exact: true }).selectOption(option);
  }

  /**
   * @param {string} format
   * @param {string} name
   * @param {string} text
   */
  upload(format, name, text) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    return this.page.getByLabel(`Upload a ${format}`).first().setInputFiles(file);
  }

  /**
   * Which part of the board has a point, and where it is drawn there while that is not panned.
   * @param {string} name
   */
  #find(name) {
    return this.page.evaluate(async (name) => {
      const game = location.pathname.split("/")[2];
      const token = location.hash.slice(1).split(",")[0];
      const socket = new WebSocket(`ws://${location.host}/api/games/${game}/live`);
      socket.onopen = () => socket.send(JSON.stringify({ token }));
      /** @type {Geometry} */
      const { names, boards: [sheets] } = await new Promise((resolve) => {
        socket.onmessage = ({ data }) => resolve(JSON.parse(data).geometry);
      });
      socket.close();
      for (const [part, { points }] of sheets.entries()) {
        const found = points.find(([point]) => names[point] === name);
        if (found) return { part, place: found[1] };
      }
      throw new Error(`there is no point ${name}`);
    }, name);
  }

  /** @param {string} point */
  async touch(point) {
    const { part, place } = await this.#find(point);
    const board = this.board.nth(part);
    await board.scrollIntoViewIfNeeded();
    const { x, y } = await board.locator("> svg").evaluate((svg, place) => {
      const matrix = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? undefined;
      return new DOMPoint(...place).matrixTransform(matrix).toJSON();
    }, place);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /**
   * Presses a button twice, as a finger or a key does. The second press falls on whatever is there
   * once `between` is done. Each bears its own time, so a busy machine cannot pull them apart.
   * @param {Target} name
   * @param {() => Promise<unknown>} between
   */
  async pressTwice(name, between, { byKey = false } = {}) {
    const button = this.#control(name);
    await button.hover();
    const box = await button.boundingBox();
    if (!box) throw new Error(`there is no button ${name}`);
    const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    const device = await this.page.context().newCDPSession(this.page);
    const tap = async (/** @type {number} */ timestamp) => {
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints, timestamp });
    };
    const type = (/** @type {number} */ timestamp) => device.send("Input.dispatchKeyEvent", {
      type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: 13, timestamp,
    });
    if (byKey) await button.focus();
    const [press, start] = [byKey ? type : tap, Date.now() / 1000];
    await press(start);
    await between();
    await press(start + DOUBLE_TAP);
  }

  /**
   * Waits for their turn, and plays. On a phone that takes a confirmation.
   * @param {string} point
   * @param {string} turn how the page says that it is their turn
   */
  async play(point, turn = "Your turn") {
    await expect(this.status).toContainText(turn);
    const sent = this.page.waitForResponse(ACT);
    await this.touch(point);
    if (this.hasTouch) await this.press(new RegExp(`^(?!Undo)\\w+ .*${point}`));
    await sent;
  }

  /**
   * Presses a button while a route cannot be reached, and again once it can.
   * @param {string} name
   * @param {RegExp} route
   */
  async pressThroughOutage(name, route) {
    await this.page.route(route, (request) => request.abort());
    await this.press(name);
    await expect(this.page.getByRole("alert")).toHaveText("The club cannot be reached");
    await this.page.unroute(route);
    await this.press(name);
  }

  /** @param {string} verb */
  async say(verb) {
    const sent = this.page.waitForResponse(ACT);
    await this.press(verb);
    await sent;
  }

  /**
   * @param {string} colour
   * @param {string[]} points all the stones of that colour on a board
   * @param {import("@playwright/test").Locator} board
   */
  async sees(colour, points, board = this.board) {
    const stones = board.locator(`.stone.${colour}[data-point]:not([data-point=""])`);
    const names = () => stones.evaluateAll((all) => all.map((it) => it.dataset.point).sort());
    await expect.poll(names).toEqual([...points].sort());
  }
}

/**
 * @typedef {object} Server
 * @property {string} url
 * @property {string} organiser their token
 * @property {(route: string, body?: object) => Promise<any>} organise asks as the organiser
 * @property {() => Promise<void>} restart
 */

/**
 * @typedef {object} Club
 * @property {(path: string) => Promise<Person>} visit
 * @property {(path?: string) => Promise<Person>} organiser
 * @property {() => Promise<Person>} project opens the projector's page on a screen of its size
 * @property {Server["organise"]} organise
 * @property {(path: string, text: string) => Promise<unknown>} store a file, as `FORMAT/NAME`
 * @property {(order: object, ...who: string[]) => Promise<Person[]>} seat makes a game
 * @property {() => Promise<void>} restart
 */

/** @type {ReturnType<typeof base.extend<{server: Server, club: Club}>>} */
export const test = base.extend({
  // Playwright learns a fixture's needs from this pattern.
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const data = mkdtempSync(join(tmpdir(), "henka-"));
    let server = await startServer(HENKA, data);
    const { url, organiser } = server;
    await use({
      url,
      organiser,
      async organise(route, fields) {
        const body = fields instanceof Blob ? fields : JSON.stringify(fields);
        const [headers, method] = [{ Authorization: `Bearer ${organiser}` }, body ? "POST" : "GET"];
        return (await fetch(`${url}/api/${route}`, { method, headers, body })).json();
      },
      async restart() {
        await server.kill();
        server = await startServer(HENKA, data, new URL(url).port);
      },
    });
    await server.kill();
    rmSync(data, { recursive: true });
  },

  club: async ({ server, browser, viewport, hasTouch, isMobile }, use) => {
    const { url, organiser, organise, restart } = server;
    /** @type {string[]} */
    const errors = [];
    const visit = async (/** @type {string} */ path, device = { viewport, hasTouch, isMobile }) => {
      const page = await (await browser.newContext(device)).newPage();
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      page.on("console", (it) => it.text().includes("Security Policy") && errors.push(it.text()));
      await page.goto(new URL(path, url).href);
      return new Person(page, device.hasTouch);
    };
    await use({
      visit,
      organise,
      organiser: (path = "/") => visit(`${path}#${organiser}`),
      store: (path, text) => organise(`files/${path}`, new Blob([text])),
      project: () => visit("/projector", PROJECTOR),
      async seat(order, ...who) {
        const { links } = await organise("games", order);
        return Promise.all(who.map((seat) => visit(links[seat])));
      },
      restart,
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});
