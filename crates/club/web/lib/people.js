// Asking for a name, and taking a seat with it.

import { api, insist, isRefusal, randomWord } from "./api.js";
import { sheet } from "./dialogs.js";
import { h } from "./dom.js";
import { keyring, recall, remember } from "./keyring.js";
import { labelled } from "./words.js";

/**
 * @param {string} title
 * @param {string} yes
 */
export async function askName(title, yes) {
  const value = recall("name");
  const input = h("input", { value, required: true, maxlength: 40, autocomplete: "given-name" });
  if (!(await sheet(title, h("label", { class: "field" }, "Your name", input), yes))) return null;
  remember("name", input.value);
  return input.value;
}

/**
 * @param {string} game
 * @param {Chair} chair one that has a name is for that person
 * @returns {Promise<string | null>} the seat's token, unless the user thought better of it
 */
export async function takeSeat(game, { seat, name: named }) {
  const note = h("p", {}, `This device will play ${labelled(seat)}.`);
  const name = named
    ? (await sheet(`Are you ${named}?`, note, "Sit down")) && named
    : await askName(`Sit down as ${labelled(seat)}`, "Sit down");
  if (!name) return null;
  remember("name", name);
  const path = `games/${game}/seats/${encodeURIComponent(seat)}/take`;
  // The claim opens the seat too. It is kept first, so a lost reply cannot lock the player out.
  const claim = recall(`claim ${game} ${seat}`) ?? randomWord();
  remember(`claim ${game} ${seat}`, claim);
  if (!keyring.seats(game)[seat]) keyring.keep(game, seat, claim);
  const { token } = await insist(() => api(path, { body: { name, claim } })).catch((error) => {
    if (!isRefusal(error, "offline")) keyring.forget(game, claim);
    throw error;
  });
  keyring.keep(game, seat, token);
  return token;
}
