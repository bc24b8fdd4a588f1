// A clock's face. The server keeps the time; this only counts down between its pushes.

/** @param {number} millis */
export function minutesAndSeconds(millis) {
  const seconds = Math.ceil(Math.max(0, millis) / 1000);
  const two = (/** @type {number} */ count) => String(Math.floor(count)).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}

/**
 * @param {Control} control
 * @param {Account} account
 * @param {number} now in club time
 * @returns {{left: number, note: string}}
 */
export function reading(control, { main, period, count, since }, now) {
  const spent = since === null ? 0 : Math.max(0, now - since);
  const { increment, periods } = control;
  const whole = (control.period ?? 0) * 1000;
  if (!whole) return { left: main - spent, note: increment ? `+${increment}s` : "" };
  if (spent < main) {
    const overtime = count + (periods ? `×${control.period}s` : ` in ${minutesAndSeconds(whole)}`);
    return { left: main - spent, note: `+${overtime}` };
  }
  const over = spent - main;
  if (!periods) return { left: period - over, note: `${count} to play` };
  const lost = Math.min(count - 1, over < period ? 0 : 1 + Math.floor((over - period) / whole));
  return { left: period + lost * whole - over, note: `${count - lost} left` };
}
