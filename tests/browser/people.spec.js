// A person is a person, not a string.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { test } from "./club.js";

const MAIL = `Hello all,

1. Zoë Park 5k <zoe@example.org>
2. Ben Lee (2 dan)
3. ZOE\u0308 PARK
4. ${"Somebody who writes a great deal ".repeat(3)}
5. Cai Lun

Regards,
Dee`;

test("a pasted list is shown as it was understood, and serves next week", async ({ club }) => {
  const organiser = await club.organiser("/events");
  const { page } = organiser;
  const understood = page.getByRole("list", { name: "What was understood" });
  const standings = page.getByRole("table", { name: "Standings" }).getByRole("rowheader");
  await page.getByLabel("Name of the event").fill("Friday");
  await page.getByLabel("Names, typed or pasted").fill(MAIL);
  await expect(page.getByText("3 entrants, 5 rows left out")).toBeVisible();
  await expect(understood).toContainText(/ZOË PARK\s*On the list already/);
  await expect(understood).toContainText("Too long for a name");
  await understood.getByLabel("Dee").check();
  await organiser.press("Create the event");
  await expect(standings).toHaveText(["Zoë Park 5k", "Ben Lee 2d", "Cai Lun", "Dee"]);
  await expect(page.locator(".heading")).toContainText(String(new Date().getFullYear()));

  await page.getByLabel("Cai Lun", { exact: true }).getByRole("button", { name: "Remove" }).click();
  await organiser.press("Remove");
  await expect(standings).toHaveCount(3);
  const saved = page.waitForEvent("download");
  await organiser.press("Save as CSV");
  const csv = await (await saved).path();

  for (const reuse of [
    () => page.getByLabel("Use an earlier list").selectOption({ index: 1 }),
    () => page.getByLabel("Upload a list").setInputFiles(csv),
  ]) {
    await organiser.press("Events");
    await page.getByLabel("Name of the event").fill("Next Friday");
    await reuse();
    await expect(page.getByText("3 entrants, 1 row left out")).toBeVisible();
    await organiser.press("Create the event");
    await expect(standings).toHaveText(["Zoë Park 5k", "Ben Lee 2d", "Dee"]);
  }
});

test("a substitute wins the point, goes on under a new name, and is in the archive", async ({
  club,
}) => {
  const { id } = await club.organise("events", { name: "Friday", entrants: ["Ada", "Ben"] });
  const pair = (/** @type {number} */ number) =>
    club.organise(`events/${id}/rounds`, { number, order: { new: "go size=5" }, open: true });
  await pair(1);
  const organiser = await club.organiser(`/events/${id}`);
  const { page } = organiser;
  await expect(page.locator(".line-up")).toBeVisible();
  const [leaver, stayer] = await page.locator(".line-up > span").allInnerTexts();
  await organiser.press("Manage");
  await page.getByLabel("Black", { exact: true }).getByRole("button", { name: "Replace" }).click();
  await organiser.choose("The seat goes to", "open");
  await organiser.choose("Who plays", "new");
  await expect(page.getByText(`${leaver} sits out the coming rounds`)).toBeVisible();
  await page.getByLabel("Their name").fill("Cai");
  await organiser.press("Replace");

  const [cai, other] = [await club.visit("/"), await club.visit("/")];
  for (const label of ["I am Cai", "Sit down"]) await cai.press(label);
  for (const label of [`I am ${stayer}`, "Sit down", "Resign", "Resign"]) await other.press(label);
  await expect(cai.status).toContainText("wins");
  await page.goBack();
  await expect(page.getByRole("row").filter({ hasText: "Cai" }).locator(".points")).toHaveText("1");
  await expect(page.getByRole("row").filter({ hasText: leaver })).toHaveCount(0);

  await page.getByLabel("Cai", { exact: true }).getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Cai Lun");
  await organiser.press("Save");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await pair(2);
  await cai.press("Go there");
  await expect(cai.page.getByRole("dialog")).toHaveAccessibleName("Are you Cai Lun?");
  await cai.press("Sit down");
  await expect(cai.status).toHaveText(new RegExp(`Your turn|Waiting for ${stayer}`));

  const saved = page.waitForEvent("download");
  await organiser.press("Save all games");
  const [zip, folder] = [await (await saved).path(), test.info().outputPath("unpacked")];
  execFileSync("python3", ["-m", "zipfile", "-e", zip, folder]);
  const day = (await saved).suggestedFilename().replace(".zip", "");
  const sgf = readFileSync(`${folder}/${day}/Round 1, table 1, Cai Lun vs ${stayer}.sgf`, "utf8");
  expect(sgf).toContain("PB[Cai Lun]");
  expect(sgf).toContain(`DT[${day.slice(0, 10)}]`);
});

test("the second partner of a team is led to their own next seat", async ({ club }) => {
  const { id } = await club.organise("events", {
    name: "Friday", entrants: ["Dragons", "Tigers"], teams: true,
  });
  const pair = (/** @type {number} */ number) =>
    club.organise(`events/${id}/rounds`, { number, order: { new: "rengo size=5" }, open: true });
  await pair(1);
  const partner = await club.visit("/");
  await partner.page.getByRole("button", { name: "I am Dragons" }).last().click();
  for (const label of ["Sit down", "Resign", "Resign"]) await partner.press(label);
  await expect(partner.status).toContainText(/wins?/);
  await pair(2);
  await expect(partner.page.getByText(/round 2: you are (Black|White) 2 at/)).toBeVisible();
  await partner.press("Go there");
  await partner.press("Sit down");
  await expect(partner.status).toContainText("Waiting for");
});
