// Choosing a decree, for a card or a programme: `RULE [for=MOVES] [KEY=VALUE …]`.

import { api } from "../lib/api.js";
import { sheet } from "../lib/dialogs.js";
import { button, fill, h, select } from "../lib/dom.js";
import { organise } from "../lib/organiser.js";
import { setting, settingInWords, tags } from "../lib/words.js";
import { optionField, ruleOptions } from "../pages/fields.js";
import { families } from "../pages/rules.js";
import { input, whole } from "./controls.js";

const PROMPT = "Choose a rule (your own, once offered)";
const MOST_MOVES = 1000;

/** @type {Promise<Rule[]> | undefined} */
let decreeable;

/** The rules that a game can take once it has begun. */
function fetchRules() {
  decreeable ??= Promise.all([api("rules"), organise("room/misfits")]).then(
    ([{ rules }, { misfits }]) =>
      rules.filter((/** @type {Rule} */ it) => it.family && !misfits.includes(it.name)));
  return decreeable;
}

/**
 * A menu of those rules. One that the club does not have is shown as it is written.
 * @param {string} name
 * @param {(name: string) => void} change
 */
export function ruleMenu(name, change) {
  const element = select([[name, name || PROMPT]], name, { "aria-label": "Rule" });
  element.addEventListener("change", () => change(element.value));
  void fetchRules().then((rules) => {
    const isKnown = !name || rules.some((rule) => rule.name === name);
    fill(element, ruleOptions(PROMPT, families(rules)),
      !isKnown && h("option", { value: name }, name));
    element.value = name;
  });
  return element;
}

/**
 * @param {string} rule
 * @param {Map<string, string>} settings they are changed in place
 * @param {string[]} roles what can stand for a colour, besides its name
 */
async function chooseOptions(rule, settings, roles) {
  /** @type {{fields: Field[]}} */
  const { fields } = await organise("room/fields", { rule, settings: [] });
  const chosen = new Map();
  const control = (/** @type {Field} */ { words, ...field }) => optionField({
    ...field,
    words: words?.includes("black") ? [...words, ...roles] : words,
    value: settings.get(field.name) ?? field.value,
  }, (value) => chosen.set(field.name, value));
  const content = fields.length ? fields.map(control) : h("p", {}, "This rule has no options.");
  if (await sheet("Options", content, "Keep")) chosen.forEach((it, key) => settings.set(key, it));
}

/**
 * @param {string} text
 * @param {(text: string) => void} change
 * @param {string[]} [roles]
 */
export function decreeField(text, change, roles = []) {
  const [first = "", ...words] = text.match(/(?:[^\s"]|"[^"]*")+/g) ?? [];
  const settings = new Map(words.map((word) => {
    const [key, ...value] = word.split("=");
    return [key, value.join("=").replace(/^"|"$/g, "").replaceAll('""', '"')];
  }));
  const chosen = h("span");
  let rule = first;
  const written = () => [...settings].filter(([, value]) => value)
    .map(([key, value]) => (roles.includes(value) ? `${key}=${value}` : setting([key, value])));
  const show = () =>
    fill(chosen, tags(written().filter((it) => !it.startsWith("for=")).map(settingInWords)));
  const tell = () => {
    show();
    change(rule && [rule, ...written()].join(" "));
  };
  const choose = (/** @type {string} */ name) => {
    for (const key of settings.keys()) if (key !== "for") settings.delete(key);
    rule = name;
    tell();
  };
  const last = (/** @type {string} */ typed) => {
    settings.set("for", typed && String(whole(typed, 1, MOST_MOVES)));
    tell();
  };
  const moves = { type: "number", min: 1, placeholder: "all", "aria-label": "For how many moves" };
  show();
  return h("div", { class: "row decree" },
    ruleMenu(rule, choose),
    h("span", {}, "for ", input(settings.get("for") ?? "", last, moves), " moves"),
    button("Options", () => rule && chooseOptions(rule, settings, roles).then(tell),
      { class: "quiet small" }),
    chosen,
  );
}
