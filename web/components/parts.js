/* The small pieces that every view is made of. */
import { h } from "../lib/dom.js";
import { viewAddress } from "../lib/links.js";
import { lastQuery } from "../lib/router.js";

/**
 * @param {string} text
 * @param {"" | "good" | "bad" | "warn" | "accent"} [tone]
 */
export const badge = (text, tone = "") => h("span", `badge ${tone}`, text);

/**
 * @param {string} title
 * @param {Child} [below]
 * @param {Child} [above]
 */
export function heading(title, below, above) {
  return h(
    "header",
    "heading",
    above && h("p", "eyebrow", above),
    h("h1", {}, title),
    below && h("div", "lede", below),
  );
}

/**
 * A titled box.
 * @param {string} title
 * @param {Child} aside stands at the end of the title's line
 * @param {Child[]} children
 */
export function panel(title, aside, ...children) {
  return h("section", "panel", sectionTitle(title, aside), children);
}

/**
 * @param {string} title
 * @param {Child} [aside]
 */
export function sectionTitle(title, aside) {
  return h("header", "section-title", h("h2", {}, title), aside && h("div", "aside", aside));
}

/**
 * Small details, side by side.
 * @param {Child[]} items
 */
export const byline = (...items) =>
  h(
    "p",
    "byline",
    items.map((item) => item && h("span", {}, item)),
  );

/** @param {[name: string, value: string, basis?: string][]} figures */
export function tiles(figures) {
  return h(
    "dl",
    "tiles",
    figures.map(([name, value, basis]) =>
      h("div", {}, h("dt", {}, name), h("dd", "value", value), basis && h("dd", "basis", basis)),
    ),
  );
}

/**
 * @param {number} value
 * @param {number} max
 * @param {string} label
 */
export const meter = (value, max, label) => h("progress", { max: max || 1, value, ariaLabel: label });

/**
 * A link up to a list, as the reader left it.
 * @param {string} path
 * @param {string} label
 */
export function crumb(path, label) {
  const query = lastQuery(path);
  return h("a", { href: viewAddress(path, query) }, label, query.q && ` matching “${query.q}”`);
}

/**
 * Two columns, in the order of reading and of the Tab key: the top of the first, all of the second,
 * and then the first's long list. A narrow screen shows them in that order too.
 * @param {Child} top
 * @param {Child} side
 * @param {Child} rest
 * @param {string} [variant]
 */
export function withSide(top, side, rest, variant = "") {
  return h(
    "div",
    `columns with-side ${variant}`,
    h("div", "stack", top),
    h("div", "stack side", side),
    h("div", "stack", rest),
  );
}
