// Somebody at a browser of any make. They find things by their words, and click with the pointer.

import { expect } from "@playwright/test";
import axe from "axe-core";

/**
 * In the page: the control that has a name, in the open dialog if there is one.
 * @param {string} name
 */
function control(name) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const names = (/** @type {any} */ it) => [
    it.getAttribute("aria-label"), it.textContent, it.labels?.[0]?.firstChild.textContent,
  ];
  return [...scope.querySelectorAll("button, a, input, select, textarea")].find((it) =>
    it.getClientRects().length && !it.matches(":disabled") && names(it).includes(name));
}

/**
 * In the page: the middle of an element, unless something covers it.
 * @param {Element | undefined} element
 */
function middle(element) {
  if (!element) return null;
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const place = [x + width / 2, y + height / 2];
  return element.contains(document.elementFromPoint(place[0], place[1])) ? place : null;
}

export class Visitor {
  /** Serious findings of axe-core, from every page that was audited. @type {string[]} */
  findings = [];
  #driver;

  /** @param {import("./drivers.js").Driver} driver */
  constructor(driver) {
    this.#driver = driver;
  }

  /**
   * Evaluates an expression until it has a value. The page may be changing meanwhile.
   * @param {string} expression
   * @param {string} what
   */
  async #until(expression, what) {
    let value;
    const has = async () => Boolean(value = await this.#driver.evaluate(expression).catch(() => 0));
    await expect.poll(has, { message: what, intervals: [50, 100] }).toBe(true);
    return /** @type {any} */ (value);
  }

  /**
   * @param {string} url
   * @param {string} words some that the page has once it is ready
   */
  async open(url, words) {
    await this.#driver.open(url);
    await this.reads(words);
  }

  /** @param {string} words */
  reads(words) {
    return this.#until(`document.body.innerText.includes(${JSON.stringify(words)})`, words);
  }

  /** @param {string} selector */
  sees(selector) {
    const found = `document.querySelector(${JSON.stringify(selector)})`;
    return this.#until(`${found}?.getBoundingClientRect().width > 1`, selector);
  }

  /** @param {string} element an expression */
  async #click(element, what = element) {
    const [x, y] = await this.#until(`(${middle})(${element})`, what);
    await this.#driver.click(x, y);
  }

  /** @param {string} name */
  press(name) {
    return this.#click(`(${control})(${JSON.stringify(name)})`, name);
  }

  /** Clicks the middle point of the board. */
  playTengen() {
    return this.#click(`document.querySelector("main .board svg")`);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async write(name, text) {
    await this.press(name);
    await this.#driver.evaluate("document.activeElement.select()");
    await this.#driver.type(text);
  }

  /**
   * A list's own menu is outside the page, where no driver reaches.
   * @param {string} name
   * @param {string} value
   */
  choose(name, value) {
    const choose = (/** @type {HTMLSelectElement} */ list, /** @type {string} */ value) => {
      list.value = value;
      return list.value === value && list.dispatchEvent(new Event("change"));
    };
    const list = `(${control})(${JSON.stringify(name)})`;
    return this.#until(`(${choose})(${list}, ${JSON.stringify(value)})`, name);
  }

  /** Notes what axe-core finds wrong with the page as it stands. */
  async audit() {
    await this.#driver.evaluate(`void (window.axe || function () { ${axe.source} }.call(window))`);
    const serious = async () => {
      // Text that is still fading in would be measured as too faint.
      const all = document.getAnimations();
      all.filter((it) => it.effect?.getTiming().iterations === 1).forEach((it) => it.finish());
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((it) => `${location.pathname} ${id}: ${it.target}`));
    };
    this.findings.push(...(await this.#driver.evaluate(`(${serious})()`)));
  }
}
