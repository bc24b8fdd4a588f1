// The club's place on the network, what to try when phones cannot connect, and the backup.

import { download } from "../lib/api.js";
import { button, h, refill } from "../lib/dom.js";
import { keyring } from "../lib/keyring.js";
import { handOver, organise } from "../lib/organiser.js";
import { poll } from "../lib/poll.js";
import { qrCode } from "../lib/sharing.js";
import { counted, phrase } from "../lib/words.js";
import { card, organisersClub, showPage } from "./chrome.js";

/** @param {Venue} venue */
function firewall({ system, port }) {
  if (system === "windows") {
    return "In Windows Security, open Firewall, then “Allow an app through firewall”, and tick " +
      "henka for both private and public networks.";
  }
  return system === "macos"
    ? "In System Settings, open Network, Firewall, Options, and allow connections to henka."
    : `Open the port: \`sudo ufw allow ${port}/tcp\`, or ` +
      `\`sudo firewall-cmd --add-port=${port}/tcp\`.`;
}

/** @param {Venue} venue */
function remedies(venue) {
  return h("ol", { class: "remedies" }, [
    ["Use one Wi-Fi.", "Phones and this machine must be on the same network. Turn off any VPN, " +
      "and mobile data if a phone prefers it to a Wi-Fi without internet."],
    ["Type the address.", `It is \`${venue.url}\`, with \`http\` and not \`https\`. If this ` +
      "machine has several, try each."],
    ["Let it through the firewall.", firewall(venue)],
    ["Make a hotspot.", "The Wi-Fi of a café, a school or a hotel often keeps devices apart. " +
      "Start a hotspot on this machine or on a phone, and have everybody join that. It needs no " +
      "internet, and the club need not be restarted."],
  ].map(([gist, how]) => h("li", {}, h("strong", {}, gist), " ", phrase(how))));
}

/**
 * @param {Venue} venue
 * @param {(address: string | null) => unknown} choose
 */
function addresses({ url, named, port, room, addresses }, choose) {
  if (!room) {
    return h("p", { class: "problem" }, phrase("Only this machine can connect. Stop the club " +
      "with Ctrl-C and start `henka serve --room`; nothing is lost."));
  }
  const choice = (/** @type {string | null} */ address, /** @type {string} */ note) => {
    const its = address ? `http://${address}:${port}` : named;
    const attributes = { type: "radio", name: "address", checked: its === url };
    return h("label", {},
      h("input", { ...attributes, onchange: () => choose(address) }), its, h("small", {}, note));
  };
  return [
    !addresses.length && h("p", { class: "problem" }, "This machine is on no network."),
    h("div", { class: "choices", role: "radiogroup", "aria-label": "Address" },
      named && choice(null, "--url"),
      addresses.map((it) => choice(it.address, it.interface)),
    ),
    h("small", {}, "Links and QR codes begin with it. After a change, print the codes again."),
  ];
}

export async function venuePage() {
  const club = await organisersClub();
  if (!club) return;
  const [address, help] = [h("div", { class: "stack" }), h("div")];
  let { url } = club;
  const choose = (/** @type {string | null} */ address) =>
    organise("room", { address }).then(refresh);
  const refresh = await poll(() => organise("venue"), (/** @type {Venue} */ venue) => {
    url = venue.url;
    refill(address, venue, () => [
      qrCode(url, "the club"),
      addresses(venue, choose),
      venue.room && h("p", { class: venue.visitors ? "fine" : "muted" }, venue.visitors
        ? `${counted(venue.visitors, "other device")} got through since the club started.`
        : "No other device has got through yet."),
    ]);
    refill(help, url, () => remedies(venue));
  });
  const backUp = () => {
    const name = `henka-${new Date().toLocaleDateString("sv")}.sqlite`;
    return download("backup", name, keyring.organiser);
  };
  showPage("Venue", club, h("h1", {}, "Venue"), h("div", { class: "split" },
    h("div", { class: "stack" }, card("Address", address), card("If phones cannot connect", help)),
    h("div", { class: "stack" },
      card("Your link",
        h("p", {}, phrase("If you lose it, `henka serve link` prints it again.")),
        button("Continue on my phone", () => handOver(`${url}/`)),
      ),
      card("Backup",
        h("p", {}, phrase("One file holds the games, the events, the room and every token. " +
          "`henka serve restore FILE` makes a club of it on any machine.")),
        button("Save a backup", backUp),
      ),
    ),
  ));
}
