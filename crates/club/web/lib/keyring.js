// What this device remembers. Storage can be switched off or full, and then it lasts for the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`henka ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`henka ${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

export const keyring = {
  get organiser() {
    return recall("organiser") ?? "";
  },
  set organiser(token) {
    remember("organiser", token);
  },

  /**
   * The token of each seat that has been opened here.
   * @param {string} game
   * @returns {Record<string, string>}
   */
  seats(game) {
    return JSON.parse(recall(`game ${game}`) ?? "{}");
  },

  /**
   * @param {string} game
   * @param {string} seat
   * @param {string} token
   */
  keep(game, seat, token) {
    remember(`game ${game}`, JSON.stringify({ ...this.seats(game), [seat]: token }));
  },

  /**
   * @param {string} game
   * @param {string} token
   */
  forget(game, token) {
    const others = Object.entries(this.seats(game)).filter(([, known]) => known !== token);
    remember(`game ${game}`, JSON.stringify(Object.fromEntries(others)));
  },
};

/**
 * The address of a game's page, as played with some tokens.
 * @param {string} game
 * @param {string[]} tokens
 */
export function tableLink(game, tokens) {
  return `/games/${game}${tokens.length ? "#" : ""}${tokens.join(",")}`;
}
