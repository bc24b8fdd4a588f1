// Takes the pictures of the manual's pages on the club. It stages an evening for sixteen on a
// server of its own, on loopback.
//
//   node scripts/club-pictures.js target/debug/henka [evening|desk|playing|studio]

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { findChromium, startServer } from "./club-server.js";

const PORT = "8362";
const NAMES = "Ada Ben Cai Dee Eun Femi Gus Hana Ivo Jun Kees Lena Mio Noor Otto Pia".split(" ");
const OPENINGS = [
  "F6 C4 D6 F3 C5 B4 G4 G3 H3 H2 H4 F4 F5 D4 B5 E5 E6 A5 A6 A4 B7",
  "E5 G5 F3 F7 D7 G3 G2 G4 E7 E8 D8 F6 E6 H2 F2 F9 C4 F4",
  "D4 F6 F4 D6 C6 C7 C5 G4 G3 G5 B7 D7 H3 B8 B6 E5 E4 H4 D5",
  "G7 C3 C7 G3 E5 H5 B4 C4 B5 B3 G5 H6 H7 G4 F5 E4 D5 D4",
];
const SCREENS = {
  phone: { viewport: { width: 390, height: 780 }, deviceScaleFactor: 1.5, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 760 } },
  projector: { viewport: { width: 1280, height: 720 } },
};

const data = mkdtempSync(join(tmpdir(), "henka-pictures-"));
const [henka = "target/debug/henka", only] = process.argv.slice(2);
const server = await startServer(henka, data, PORT, "--url", `http://club.local:${PORT}`);
const url = `http://127.0.0.1:${PORT}`;
const browser = await chromium.launch({ executablePath: findChromium() });

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function api(path, body, token = server.organiser) {
  const request = { headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
  const reply = await fetch(`${url}/api/${path}`, { ...request, method: body ? "POST" : "GET" });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/**
 * Plays at each point for whoever is to act.
 * @param {Keys} game
 * @param {string} points
 */
async function play({ id, tokens }, points) {
  for (const point of points.split(" ")) {
    const [seat] = (await api(`games/${id}/view`)).to_act;
    await api(`games/${id}/act`, { action: `play ${point}` }, tokens[seat]);
  }
}

/**
 * @param {keyof SCREENS} screen
 * @param {string} path
 * @param {(page: import("@playwright/test").Page) => Promise<unknown>} [prepare]
 */
async function shoot(screen, path, prepare) {
  const page = await browser.newPage(SCREENS[screen]);
  await page.goto(url + path + (path.includes("#") ? "" : `#${server.organiser}`));
  await page.locator("main *").first().waitFor({ state: "attached" });
  await prepare?.(page);
  await page.waitForTimeout(1_500);
  const png = await page.screenshot();
  await page.close();
  return png;
}

/**
 * Saves screenshots side by side, as one picture.
 * @param {string} name
 * @param {...Buffer} shots
 */
async function save(name, ...shots) {
  const page = await browser.newPage();
  const webp = await page.evaluate(async (sources) => {
    const images = await Promise.all(sources.map(async (source) =>
      createImageBitmap(await (await fetch(source)).blob())));
    const [{ width, height }, gap] = [images[0], 36];
    const size = { width: (width + gap) * images.length - gap, height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    images.forEach((it, index) => canvas.getContext("2d")?.drawImage(it, index * (width + gap), 0));
    return canvas.toDataURL("image/webp", 0.85);
  }, shots.map((shot) => `data:image/png;base64,${shot.toString("base64")}`));
  writeFileSync(`docs/images/club-${name}.webp`, webp.split(",")[1], "base64");
  await page.close();
}

/**
 * @param {Keys} game
 * @param {string} seat
 */
const seatOf = ({ id, tokens }, seat) => `/games/${id}#${tokens[seat]}`;

async function evening() {
  const { id } = await api("events", { name: "Friday jokergo", entrants: NAMES });
  const clock = { system: "fischer", main: 600, increment: 10 };
  /** @type {Keys[]} */
  let tables = [];
  const award = (/** @type {Keys} */ table, /** @type {number} */ index) => {
    const result = { winners: [table.sides[index % 2]], margin: 2.5 + index };
    return api(`games/${table.id}/ruling`, { ruling: { award: result } });
  };
  for (const number of [1, 2]) {
    await Promise.all(tables.map(award));
    await api(`events/${id}/rounds`, { number, order: { new: "jokergo size=9", clock } });
    /** @type {ClubEvent} */
    const { rounds } = await api(`events/${id}`);
    tables = await Promise.all(rounds[number - 1].tables.map((table) => api(`games/${table.id}`)));
  }
  await Promise.all(OPENINGS.map((points, index) => play(tables[index], points)));
  await api("room/programme", { name: "club-hour", speed: 1 });
  await api("room/calls", { rule: "atom", minutes: 5 });

  await save("projector", await shoot("projector", "/projector", async (page) => {
    await page.locator("footer").evaluate((footer) => footer.remove());
    await page.locator(".film circle.taken").first().waitFor({ timeout: 60_000 });
  }));
  await save("overview", await shoot("desktop", "/overview"));
  await save("sheet", await shoot("desktop", `/sheet?games=${tables.map((table) => table.id)}`));
  await save("room",
    await shoot("phone", "/console"),
    await shoot("phone", "/jokers", async (page) => {
      while (!(await page.locator(".patch").count())) await page.getByText("Draw a card").click();
    }),
    await shoot("phone", seatOf(tables[1], "black")),
  );
  await Promise.all(tables.slice(5).map(award));
  await save("event", await shoot("desktop", `/events/${id}`));
  await save("venue", await shoot("desktop", "/venue"));
}

async function desk() {
  const game = await api("games", { new: "phantom-rengo size=9" });
  const path = `/games/${game.id}/desk#${game.tokens.referee}`;
  await play(game, "C3 D3 E3 F6 D4 G3 C7 G7 G3");
  const refused = await shoot("phone", path);
  await play(game, "D2");
  await save("desk", refused, await shoot("phone", path));
}

async function playing() {
  const [bughouse, torus, round] = await Promise.all(
    ["bughouse", "toroidal size=9", "round rings=5"].map((line) => api("games", { new: line })));
  await play(bughouse, "C3 F6 D3 C4 E3 D6 F6 F3 D4 C5 G7 G4 D2 C6");
  await play(torus, OPENINGS[0]);
  await play(round, "B1 C5 C2 D4 B3 C7 D1 B6 C3 D6");
  await save("table", await shoot("desktop", seatOf(bughouse, "white2")));
  await save("phones",
    await shoot("phone", seatOf(torus, "white")),
    await shoot("phone", seatOf(round, "black")),
    await shoot("phone", seatOf(bughouse, "white2")),
  );
  await save("rules", await shoot("desktop", "/rules", (page) =>
    page.waitForLoadState("networkidle")));
  await save("setup", await shoot("desktop", "/new?rules=phantom+toroidal"));
}

async function studio() {
  const page = await browser.newPage(SCREENS.desktop);
  const press = (/** @type {string} */ name) => page.getByRole("button", { name }).first().click();
  const menu = (/** @type {string} */ name) => page.getByRole("combobox", { name, exact: true });
  /** @type {(drawing: string, ...places: XY[]) => Promise<void>} */
  const touch = async (drawing, ...places) => {
    for (const place of places) {
      await page.waitForTimeout(800);
      const { x, y } = await page.locator(drawing).evaluate((svg, place) => new DOMPoint(...place)
        .matrixTransform(/** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? {}).toJSON(), place);
      await page.mouse.click(x, y);
    }
  };
  const start = async (/** @type {string} */ kind, /** @type {string} */ title) => {
    await page.goto(`${url}/studio`);
    await press(kind);
    await page.getByLabel("What is it called?").fill(title);
    await press("Start");
    await page.getByText("It runs.").waitFor();
  };
  const keep = async (/** @type {string} */ name) => {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1_500);
    await save(name, await page.screenshot());
  };
  await page.goto(`${url}/#${server.organiser}`);
  await page.getByRole("link", { name: "Studio" }).waitFor();

  await start("A board", "Two islands");
  await press("Remove");
  await touch(".canvas", [0, 0], [8, 0], [0, 8], [8, 8], [4, 0], [4, 1], [4, 3], [4, 4], [4, 5],
    [4, 7], [4, 8]);
  await press("Black");
  await touch(".canvas", [4, 2]);
  await keep("studio-board");

  await start("A rule", "Elbow room");
  await press("Add a sentence");
  await menu("When").selectOption({ label: "Before each move" });
  await menu("Where").selectOption({ label: "the neighbours of …" });
  await page.getByLabel("Words").fill("give the last stone some room");
  await touch(".live .board > svg", [6, 2], [3, 5], [3, 4]);
  await keep("studio-rule");
  await press("What does my rule do?");
  await page.getByText("Done.").waitFor({ timeout: 90_000 });
  await page.setViewportSize({ width: 1280, height: 1580 });
  await keep("studio-answers");
  await page.goto(`${url}/studio`);
  await page.setViewportSize({ width: 1280, height: 540 });
  await keep("studio");
}

try {
  for (const part of [evening, desk, playing, studio]) {
    if (!only || only === part.name) await part();
  }
} finally {
  await browser.close();
  await server.kill();
  rmSync(data, { recursive: true });
}
