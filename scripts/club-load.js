// Loads a club server of its own, on loopback, and reports how soon moves are shown.
//
//   node --experimental-websocket scripts/club-load.js target/release/henka [--seconds 60]
//
// Each table has two players and three spectators, all connected, and plays plain 19x19 go with a
// Fischer clock. A move's delay runs from sending it until the last of the five has its push. At
// the end the server is killed and restarted, and every acknowledged move must be there.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { startServer } from "./club-server.js";

const VIEWERS = ["black", "white", "spectator", "spectator", "spectator"];
/** A move that is not shown within this many milliseconds counts as lost. */
const PATIENCE = 10_000;
/** Moves that capture nothing: Black fills from the bottom, and White from the top. */
const MOVES = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((row) =>
  [..."ABCDEFGHJKLMNOPQRST"].flatMap((column) => [column + row, column + (20 - row)]));

const { values, positionals: [henka = "target/release/henka"] } = parseArgs({
  allowPositionals: true,
  options: {
    tables: { type: "string", default: "200" },
    seconds: { type: "string", default: "60" },
    interval: { type: "string", default: "1000" },
  },
});
const [tables, seconds, interval] = [values.tables, values.seconds, values.interval].map(Number);
if (!(tables >= 1 && tables <= 700 && seconds > 0 && seconds <= 600 && interval >= 10)) {
  throw new Error("the limits are 700 tables, 600 seconds, and 10 ms between a table's moves");
}

// Exiting, unlike dying of the signal, takes the server along.
process.on("SIGTERM", () => process.exit(1));

const data = mkdtempSync(join(tmpdir(), "henka-load-"));
let server = await startServer(henka, data);
const agent = new Agent({ keepAlive: true });

/**
 * @param {string} path
 * @param {string} token
 * @param {object} [body]
 * @returns {Promise<any>}
 */
function call(path, token, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const options = { agent, headers, method: body ? "POST" : "GET", timeout: PATIENCE };
  return new Promise((resolve, reject) => {
    const sent = request(`${server.url}/api/${path}`, options, async (response) => {
      const reply = JSON.parse(Buffer.concat(await response.toArray()).toString());
      if (reply.ok) resolve(reply);
      else reject(new Error(reply.message));
    });
    sent.on("error", reject).on("timeout", () => sent.destroy()).end(JSON.stringify(body));
  });
}

/**
 * Connects a viewer, and returns a way to wait until it has been shown a move.
 * @param {Keys} keys
 * @param {string} who
 * @returns {Promise<(moves: number) => Promise<void>>}
 */
function watch({ id, tokens }, who) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/games/${id}/live`);
  let awaited = { moves: -1, shown: () => {} };
  socket.onopen = () => socket.send(JSON.stringify({ token: tokens[who] }));
  return new Promise((resolve, reject) => {
    socket.onerror = () => reject(new Error("a viewer could not connect"));
    socket.onmessage = ({ data }) => {
      resolve((moves) => new Promise((shown) => (awaited = { moves, shown })));
      if (JSON.parse(data).moves === awaited.moves) awaited.shown();
    };
  });
}

async function openTable() {
  const clock = { system: "fischer", main: 600, increment: 5 };
  /** @type {Keys} */
  const keys = await call("games", server.organiser, { new: "go", clock });
  return { keys, viewers: await Promise.all(VIEWERS.map((who) => watch(keys, who))), played: 0 };
}

/** @type {number[]} */
const delays = [];

/**
 * @param {Awaited<ReturnType<typeof openTable>>} table
 * @param {number} start
 */
async function play(table, start) {
  const { id, tokens } = table.keys;
  for (const point of MOVES.slice(0, Math.ceil((seconds * 1000) / interval))) {
    await sleep(Math.max(0, start + (table.played + Math.random()) * interval - performance.now()));
    const [sent, number] = [performance.now(), table.played + 1];
    const shown = Promise.all(table.viewers.map((viewer) => viewer(number)));
    const timed = shown.then(() => performance.now() - sent);
    const delay = Promise.race([timed, sleep(PATIENCE, Infinity)]);
    const action = { action: `play ${point}`, id: String(number) };
    await call(`games/${id}/act`, tokens[VIEWERS[table.played % 2]], action);
    table.played = number;
    delays.push(await delay);
  }
}

const room = [];
while (room.length < tables) room.push(await openTable());
const start = performance.now();
await Promise.all(room.map((table) => play(table, start)));
const took = (performance.now() - start) / 1000;
const peak = readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];

await server.kill();
server = await startServer(henka, data);
let missing = 0;
for (const { keys, played } of room) {
  missing += played - (await call(`games/${keys.id}/view`, keys.tokens.referee)).events.length;
}
await server.kill();
rmSync(data, { recursive: true });

delays.sort((a, b) => a - b);
const percentile = (/** @type {number} */ part) =>
  Number(delays[Math.ceil(delays.length * part) - 1].toFixed(1));
const unseen = delays.filter((delay) => delay === Infinity).length;
console.log({
  tables,
  viewers: tables * VIEWERS.length,
  moves: delays.length,
  movesPerSecond: Math.round(delays.length / took),
  neverShown: unseen,
  missingAfterKill: missing,
  delayMs: { median: percentile(0.5), p99: percentile(0.99), worst: percentile(1) },
  serverPeakMB: Math.round(Number(peak) / 1024),
});
process.exit(unseen || missing ? 1 : 0);
