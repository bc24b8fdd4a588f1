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
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 * @param {string | null} token
 */
export async function download(path, name, token) {
  const { ok, blob } = await send(path, { token });
  if (!ok) throw new Refusal(JSON.parse(await blob.text()));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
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
