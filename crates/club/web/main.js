// Shows the page that the address names.

import { report } from "./lib/dialogs.js";
import { keyring } from "./lib/keyring.js";
import { editorPage } from "./pages/editor.js";
import { lobbyPage } from "./pages/lobby.js";
import { rulesPage } from "./pages/rules.js";
import { seatsPage } from "./pages/seats.js";
import { setupPage } from "./pages/setup.js";
import { tablePage } from "./pages/table.js";

const [, section, id, part] = location.pathname.split("/");

// Whatever fails without being handled is something that the user asked for, so they are told.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!section && location.hash) {
  // This screen may be on a projector, so the token leaves the address at once.
  keyring.organiser = location.hash.slice(1);
  history.replaceState(null, "", "/");
}

if (section === "games") void (part ? seatsPage(id) : tablePage(id));
else if (section === "rules") void rulesPage();
else if (section === "new") void setupPage();
else if (section === "editor") void editorPage();
else void lobbyPage();
