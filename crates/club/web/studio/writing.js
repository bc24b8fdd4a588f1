// What the forms share in writing a script and in reading it again. Nothing here touches a page.

/** The width of a header, and that of lines which are to be read whole beside a form. */
const [WIDE, NARROW] = [100, 48];

/** @typedef {{title: string, summary: string}} Heading */

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}

/**
 * Some words in as few lines as hold them.
 * @param {string[]} words
 * @param {string} prefix what each line begins with
 */
export function wrapped(words, prefix, columns = NARROW) {
  /** @type {string[]} */
  const lines = [];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && longer.length <= columns) lines[lines.length - 1] = longer;
    else lines.push(prefix + word);
  }
  return lines;
}

/** @param {string[]} lines */
export function indented(lines) {
  return lines.map((line) => line && `    ${line}`);
}

/**
 * @param {string} head
 * @param {string[]} lines
 */
export function block(head, lines) {
  return [`${head} {`, ...indented(lines), "}"];
}

/**
 * A whole script.
 * @param {Heading} heading
 * @param {string[][]} parts its constants and functions
 */
export function script({ title, summary }, parts) {
  const words = oneLine(summary);
  const about = words ? ["//!", ...wrapped(words.split(" "), "//! ", WIDE)] : [];
  const header = [`//! ${oneLine(title) || "Untitled"}`, ...about];
  return `${[header, ...parts].map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/**
 * @param {string} text
 * @returns {Heading}
 */
export function headingOf(text) {
  const [title = "", ...rest] = [...text.matchAll(/^\/\/!(.*)/gm)].map((it) => it[1].trim());
  return { title, summary: oneLine(rest.join(" ")) };
}

/**
 * A form holds a script only if it would write just that script, so it never drops a hand's edit.
 * @template Model
 * @param {string} text
 * @param {() => Model | null} read it may throw
 * @param {(model: Model) => string} write
 */
export function faithfully(text, read, write) {
  try {
    const model = read();
    return model && write(model) === text ? model : null;
  } catch {
    return null;
  }
}
