/* The small pieces that every view is made of. */
import { h } from "../lib/dom.js";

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

/** @param {[string, string][]} figures each a name and a value */
export function tiles(figures) {
  return h(
    "dl",
    "tiles",
    figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/**
 * @param {number} value
 * @param {number} max
 * @param {string} label
 */
export const meter = (value, max, label) => h("progress", { max: max || 1, value, ariaLabel: label });

/**
 * @template Row
 * @typedef {{name: string, cell: (row: Row) => Child, className?: "number" | "wide-only"}} Column
 */

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const head = columns.map(({ name, className = "" }) => h("th", { className, scope: "col" }, name));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      columns.map(({ cell, className }) => h("td", className, cell(row))),
    ),
  );
  return h("div", "table", h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}
