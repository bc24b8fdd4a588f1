// Adding a recipe of the cookbook to a script.

/** A function that stands at the margin: its name, and its body on one line or on several. */
const FUNCTION = /^fn (\S+?)\(.*?\) *\{(?:(.*)\} *$|\n((?:.*\n)*?)\} *$)/gm;

/**
 * @param {string} text
 * @param {string} name
 */
function findFunction(text, name) {
  return [...text.matchAll(FUNCTION)].find((found) => found[1] === name);
}

/** @param {RegExpMatchArray} found */
function bodyOf([, , oneLine, lines]) {
  return lines ?? (oneLine.trim() && `    ${oneLine.trim()}\n`);
}

/**
 * A script can have only one function of a name, so the recipe's lines join those that it has.
 * @param {string} script
 * @param {string} recipe
 */
export function withRecipe(script, recipe) {
  let [text, rest] = [script, recipe.replace(/^\/\/!.*\n/gm, "")];
  for (const added of recipe.matchAll(FUNCTION)) {
    const own = findFunction(text, added[1]);
    if (!own) continue;
    const head = own[0].slice(0, own[0].indexOf("{") + 1);
    text = text.replace(own[0], () => `${head}\n${bodyOf(own)}${bodyOf(added)}}`);
    rest = rest.replace(added[0], "");
  }
  const parts = [text.trim(), rest.replace(/\n{3,}/g, "\n\n").trim()];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
