// Starts `henka serve` on loopback, for the browser tests and the scripts beside this one.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** @param {string} name one on the PATH */
export function findProgram(name) {
  return execFileSync("which", [name]).toString().trim();
}

/** The system's own Chromium. */
export function findChromium() {
  return process.env.CHROMIUM ?? findProgram("chromium");
}

/**
 * @param {string} henka the binary
 * @param {string} data the data folder
 * @param {string} port
 * @param {string[]} more further flags
 */
export async function startServer(henka, data, port = "0", ...more) {
  // The data folder holds no variants, so naming it keeps this machine's own out.
  const flags = ["--json", "--port", port, "--data", data, "--variants", data, ...more];
  const child = spawn(henka, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const end = () => child.kill("SIGKILL");
  process.on("exit", end);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  /** @type {{url: string, organiser_token: string}} */
  const { url, organiser_token: organiser } = JSON.parse((await lines.next()).value);
  const kill = async () => {
    process.off("exit", end);
    end();
    await exited;
  };
  return { url, organiser, pid: child.pid, kill };
}
