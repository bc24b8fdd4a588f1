// The main journeys in each browser engine, with every page audited for accessibility.

import { expect } from "@playwright/test";

import { test } from "../club.js";
import { ENGINES } from "./drivers.js";
import { Visitor } from "./visitor.js";

/**
 * @param {Visitor} visitor
 * @param {import("../club.js").Server} server
 */
async function evening(visitor, { url, organiser, organise }) {
  const look = async (/** @type {string} */ path, /** @type {string} */ words) => {
    await visitor.open(url + path, words);
    await visitor.audit();
  };

  // The organiser makes an event and pairs it.
  await visitor.open(`${url}/events#${organiser}`, "New event");
  await visitor.write("Name of the event", "Friday");
  await visitor.write("Names, typed or pasted", "Ada 5k, Ben");
  await visitor.reads("2 entrants");
  await visitor.audit();
  await visitor.press("Create the event");
  await visitor.press("Pair round 1");
  await visitor.choose("Add a rule", "jokergo");
  await visitor.reads("Programme");
  await visitor.write("Size", "5");
  await visitor.audit();
  await visitor.press("Pair the round");
  await visitor.reads("Round 1: Jokergo");

  // The caller decrees, and the projector shows it.
  await visitor.press("Console");
  await visitor.choose("Rule", "toroidal");
  await visitor.press("Decree");
  await visitor.reads("In force at 1 table");
  await visitor.audit();
  await visitor.open(`${url}/projector`, "Toroidal");
  await visitor.sees(".film .stone");
  await visitor.audit();

  const [{ id, seats }] = (await organise("club")).games;
  const [black, white] = ["black", "white"].map((seat) => seats.find((it) => it.seat === seat));
  await look(`/games/${id}/manage`, "Watching and refereeing");
  await look(`/games/${id}/desk#${organiser}`, "Enter for");
  await look("/overview", "1 table under way");
  await look(`/sheet?games=${id}`, white.name);

  // Black sits down, plays, and counts with White, who is at another device.
  const asWhite = (/** @type {string} */ action) =>
    organise(`games/${id}/act?for=white`, { action });
  await look("/", "Open seats");
  await visitor.press(`I am ${black.name}`);
  await visitor.audit();
  await visitor.press("Sit down");
  await visitor.reads("Your turn");
  await visitor.playTengen();
  await visitor.sees('.stone.black[data-point="C3"]');
  await asWhite("pass");
  await visitor.reads("Your turn");
  await visitor.audit();
  await visitor.press("Pass");
  await visitor.press("Agree");
  await asWhite("agree");
  await visitor.reads("wins by");
  await visitor.open(`${url}/events/${(await organise("club")).events[0].id}`, "Pair round 2");
  await visitor.reads(`1\t${black.name}`);
  await visitor.audit();

  await visitor.open(`${url}/jokers`, "Draw a card");
  await visitor.press("Draw a card");
  await visitor.sees(".joker.dealt");
  await visitor.audit();
  await look("/venue", "backup");
  await look("/studio?rule=atom", "It runs.");
  await look("/rules", "Atom");
}

for (const [name, launch] of Object.entries(ENGINES)) {
  test(`an evening in ${name}, with no serious finding of axe-core`, async ({ server }) => {
    const driver = await launch();
    const visitor = new Visitor(driver);
    await evening(visitor, server).finally(driver.close);
    expect(visitor.findings).toEqual([]);
  });
}

test("a browser that is too old is told so, and is sent no script that it cannot read", async ({
  server, page,
}) => {
  /** @type {string[]} */
  const scripts = [];
  page.on("request", (it) => it.resourceType() === "script" && scripts.push(it.url()));
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto(server.url);
  await expect(page.locator("h1")).toHaveText("This browser is too old for the club");
  expect(scripts).toEqual([`${server.url}/web/start.js`]);
});
