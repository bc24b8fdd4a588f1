// The day of an event.

const DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: "long", timeZone: "UTC" });

/**
 * A day of the club's calendar, as the reader writes it.
 * @param {string | null} date such as "2026-03-13"
 */
export function dayOf(date) {
  return date && DAYS.format(new Date(date));
}
