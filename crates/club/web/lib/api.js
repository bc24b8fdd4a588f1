// Requests to the server.

import { shieldTapAgain } from "./taps.js";

/** The server's no. */
export class Refusal extends Error {
  /** @param {{reason: string, message: string, words?: string, told?: boolean}} reply */
  constructor({ reason, message, words, told }) {
    super(words ?? message);
    this.reason = reason;
    /** At the desk, whether the players are told of the try. Only the rules' refusals say. */
    this.told = told;
  }
}

/** A request with no answer by then is taken to be lost. */
const PATIENCE = 15_000;
const RESEND_AFTER = 700;
const MOST_SENDS = 8;

/**
 * @typedef {object} Request
 * @property {string | null} [token]
 * @property {unknown} [body] sent as it is if a Blob, and otherwise as JSON
 * @property {string} [method]
 */

/**
 * @param {string} path
 * @param {Request} request
 */
async function send(path, { token, body, method }) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const response = await fetch(`/api/${path}`, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: abort.signal,
    });
    // A large download may take as long as it needs, once it has begun.
    if (response.headers.get("Content-Type") !== "application/json") clearTimeout(timer);
    return { ok: response.ok, blob: await response.blob() };
  } catch {
    throw new Refusal({ reason: "offline", message: "the club cannot be reached" });
  } finally {
    clearTimeout(timer);
    if (body !== undefined || method) shieldTapAgain();
  }
}

/**
 * @param {string} path what follows `/api/`
 * @param {Request} [request]
 * @returns {Promise<any>} the reply's fields; a refusal is thrown
 */
export async function api(path, request = {}) {
  const reply = JSON.parse(await (await send(path, request)).blob.text());
  if (!reply.ok) throw new Refusal(reply);
  return reply;
}

/**
 * Sends a request again and again while it is lost. It must be one that counts only once.
 * @template T
 * @param {() => Promise<T>} request
 * @param {(sends: number) => boolean} [isWanted] whether to send it once more
 */
export async function insist(request, isWanted = (sends) => sends < MOST_SENDS) {
  for (let sends = 1; ; sends++) {
    try {
      return await request();
    } catch (error) {
      if (!isRefusal(error, "offline") || !isWanted(sends)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RESEND_AFTER));
    }
  }
}

/** A word that nobody can guess, to name a request by. */
export function randomWord() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 * @param {string | null} token
 * @param {unknown} [body]
 */
export async function download(path, name, token, body) {
  const { ok, blob } = await send(path, { token, body });
  if (!ok) throw new Refusal(JSON.parse(await blob.text()));
  saveFile(blob, name);
}

/**
 * @param {Blob | string} contents
 * @param {string} name
 */
export function saveFile(contents, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

/**
 * @param {unknown} error
 * @param {string} reason
 */
export function isRefusal(error, reason) {
  return error instanceof Refusal && error.reason === reason;
}
