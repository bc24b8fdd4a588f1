// The day of an event.

/**
 * A day of the club's calendar, as the reader writes it.
 * @param {string | null} date such as "2026-03-13"
 */
export function dayOf(date) {
  return date && new Date(date).toLocaleDateString(undefined, { dateStyle: "long", timeZone: "UTC" });
}
