// Shows the page that the address names. src/routes/mod.rs lists the same addresses.

import { report } from "./lib/dialogs.js";
import { pickUpToken } from "./lib/organiser.js";
import { showFailure } from "./pages/chrome.js";

/**
 * A phone loads only the page that it shows.
 * @type {Record<string, (id: string) => Promise<unknown>>}
 */
const PAGES = {
  "/": async () => (await import("./pages/lobby.js")).lobbyPage(),
  "/rules": async () => (await import("./pages/rules.js")).rulesPage(),
  "/new": async () => (await import("./pages/setup.js")).setupPage(),
  "/studio": async () => (await import("./pages/studio.js")).studioPage(),
  "/studio/ID": async (id) => (await import("./pages/workbench.js")).workbenchPage(id),
  "/games/ID": async (id) => (await import("./pages/table.js")).tablePage(id),
  "/games/ID/manage": async (id) => (await import("./pages/manage.js")).managePage(id),
  "/games/ID/desk": async (id) => (await import("./pages/desk.js")).deskPage(id),
  "/overview": async () => (await import("./pages/overview.js")).overviewPage(),
  "/console": async () => (await import("./pages/console.js")).consolePage(),
  "/projector": async () => (await import("./pages/projector.js")).projectorPage(),
  "/jokers": async () => (await import("./pages/jokers.js")).jokersPage(),
  "/events": async () => (await import("./pages/events.js")).eventsPage(),
  "/events/ID": async (id) => (await import("./pages/event.js")).eventPage(id),
  "/sheet": async () => (await import("./pages/sheet.js")).sheetPage(),
  "/venue": async () => (await import("./pages/venue.js")).venuePage(),
};

// Whatever fails without being handled is something that the user asked for, so they are told.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());

async function start() {
  const [, section, id, part] = location.pathname.split("/");
  const isTable = section === "games" && part !== "manage";
  const isKnown = isTable || !location.hash || (await pickUpToken());
  await PAGES[`/${[section, id && "ID", part].filter(Boolean).join("/")}`](id).catch(showFailure);
  if (!isKnown) report("that is not this club's organiser's link; `henka serve link` prints it");
}

void start();
