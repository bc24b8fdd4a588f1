// The system's own Chromium, Firefox and WebKit behind one small interface. Playwright drives only
// its own builds of the last two, so they are spoken to in WebDriver BiDi and in WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium as playwright, expect } from "@playwright/test";
import WebSocket from "ws";

import { findChromium, findProgram } from "../../../scripts/club-server.js";

const WINDOW = { width: 1000, height: 900 };

/**
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} open
 * @property {(expression: string) => Promise<any>} evaluate it waits for a promise
 * @property {(x: number, y: number) => Promise<unknown>} click
 * @property {(text: string) => Promise<unknown>} type
 * @property {() => Promise<unknown>} close
 */

/**
 * It has the dark colours, so that axe-core weighs the contrasts of both schemes.
 * @returns {Promise<Driver>}
 */
async function chromium() {
  const browser = await playwright.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ viewport: WINDOW, colorScheme: "dark" });
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Starts a program, and returns the way to end it with all that it has started.
 * @param {string} program
 * @param {string[]} flags
 * @param {Record<string, string>} env
 */
function start(program, flags, env = {}) {
  const options = { detached: true, stdio: "ignore", env: { ...process.env, ...env } };
  const leader = spawn(findProgram(program), flags, options);
  const [exited, end] = [once(leader, "exit"), () => process.kill(-leader.pid)];
  process.on("exit", end);
  return async () => {
    process.off("exit", end);
    end();
    await exited;
  };
}

/**
 * Both protocols write input alike.
 * @param {(sources: object[]) => Promise<unknown>} perform
 * @returns {Pick<Driver, "click" | "type">}
 */
function input(perform) {
  const act = (/** @type {string} */ type, /** @type {object[]} */ actions) =>
    perform([{ type, id: type, actions }]);
  return {
    click: (x, y) => act("pointer", [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ]),
    type: (text) => act("key", [...text].flatMap((value) =>
      [{ type: "keyDown", value }, { type: "keyUp", value }])),
  };
}

/** @returns {Promise<Driver>} */
async function firefox() {
  const [port, profile] = [await freePort(), mkdtempSync(join(tmpdir(), "firefox-"))];
  const flags = ["--headless", "--profile", profile, `--remote-debugging-port=${port}`];
  const end = start("firefox-esr", flags);
  /** @type {WebSocket} */
  let socket;
  const connect = () => once(socket = new WebSocket(`ws://127.0.0.1:${port}/session`), "open");
  await expect(connect).toPass();
  // One command is under way at a time and no event is asked for, so the next message is its reply.
  const ask = async (/** @type {string} */ method, /** @type {object} */ params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { error, message, result } = JSON.parse((await once(socket, "message"))[0]);
    if (error || result.exceptionDetails) throw new Error(message ?? result.exceptionDetails.text);
    return result;
  };
  await ask("session.new", { capabilities: {} });
  const { context } = await ask("browsingContext.create", { type: "tab" });
  await ask("browsingContext.setViewport", { context, viewport: WINDOW });
  return {
    open: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(source) {
      const expression = `Promise.resolve(${source}).then((it) => JSON.stringify(it ?? null))`;
      const script = { expression, target: { context }, awaitPromise: true };
      return JSON.parse((await ask("script.evaluate", script)).result.value);
    },
    ...input((actions) => ask("input.performActions", { context, actions })),
    async close() {
      socket.terminate();
      await end();
      rmSync(profile, { recursive: true, maxRetries: 10 });
    },
  };
}

/** @returns {Promise<Driver>} */
async function webkit() {
  const port = await freePort();
  // It has no headless mode, so it gets a display of its own.
  const close = start("xvfb-run", ["-a", findProgram("WebKitWebDriver"), `--port=${port}`], {
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const send = async (/** @type {string} */ path, /** @type {object} */ fields) => {
    const request = { method: fields ? "POST" : "GET", body: JSON.stringify(fields) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => send("status")).toPass();
  const { sessionId } = await send("session", { capabilities: {} });
  const ask = (/** @type {string} */ path, /** @type {object} */ fields) =>
    send(`session/${sessionId}/${path}`, fields);
  return {
    open: (url) => ask("url", { url }),
    evaluate: (expression) => ask("execute/sync", { script: `return ${expression}`, args: [] }),
    ...input((actions) => ask("actions", { actions })),
    close,
  };
}

export const ENGINES = { Chromium: chromium, Firefox: firefox, WebKit: webkit };
