// Requests to the server.

/** The server's no. */
export class Refusal extends Error {
  /** @param {{reason: string, message: string}} reply */
  constructor({ reason, message }) {
    super(message);
    this.reason = reason;
  }
}

/** A request with no answer by then is taken to be lost. */
const PATIENCE = 15_000;

/**
 * @typedef {object} Call
 * @property {string | null} [token]
 * @property {unknown} [body] sent as it is if a Blob, and otherwise as JSON
 * @property {string} [method]
 */

/**
 * @param {string} path
 * @param {Call} call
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
    return { ok: response.ok, text: await response.text() };
  } catch {
    throw new Refusal({ reason: "offline", message: "the club cannot be reached" });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} path what follows `/api/`
 * @param {Call} [call]
 * @returns {Promise<any>} the reply's fields; a refusal is thrown
 */
export async function api(path, call = {}) {
  const reply = JSON.parse((await send(path, call)).text);
  if (!reply.ok) throw new Refusal(reply);
  return reply;
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 * @param {string | null} token
 */
export async function download(path, name, token) {
  const { ok, text } = await send(path, { token });
  if (!ok) throw new Refusal(JSON.parse(text));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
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
