/* Rows of figures. A panel's picture, its table and its CSV are all made from one list of rows and
 * one list of columns, so they cannot differ. */
import { csvFile } from "../lib/csv.js";
import { fill, h } from "../lib/dom.js";
import { count, UNKNOWN } from "../lib/format.js";
import { button, downloadButton } from "./buttons.js";
import { meter, panel } from "./parts.js";

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Row} row
 */
function cellOf({ cell, value }, row) {
  if (cell) return cell(row);
  const plain = value?.(row);
  return typeof plain === "number" ? count(plain) : String(plain ?? UNKNOWN);
}

/**
 * A row's link of the class "opens" is followed by a click anywhere on the row.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const shown = columns.filter((column) => !column.isCsvOnly);
  const head = shown.map(({ name, className = "" }) => h("th", { className, scope: "col" }, name));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      shown.map((column) => h("td", column.className, cellOf(column, row))),
    ),
  );
  return h("div", "table", h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * A chart's rows, for those who cannot see or point at a canvas.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function foldedTable(columns, rows) {
  const numbers = h("div");
  const ontoggle = () => fill(numbers, table(columns, rows));
  return h("details", { className: "numbers", ontoggle }, h("summary", {}, "Show the numbers"), numbers);
}

/**
 * @template Row
 * @param {string} name
 * @param {(row: Row) => number} value
 * @returns {Column<Row>}
 */
export const countColumn = (name, value) => ({ name, value, className: "number" });

/**
 * @template Row
 * @param {string} label
 * @param {(row: Row) => number} value
 * @param {Row} largest
 * @returns {Column<Row>}
 */
export const meterColumn = (label, value, largest) => ({
  name: "",
  className: "meter wide-only",
  cell: (row) => meter(value(row), value(largest), label),
});

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function csvOf(columns, rows) {
  const plain = columns.filter((column) => column.value);
  return csvFile([
    plain.map(({ name, unit }) => (unit ? `${name} (${unit})` : name)),
    ...rows.map((row) => plain.map(({ value }) => value?.(row))),
  ]);
}

/**
 * A panel that shows the first rows, says how many there are, and offers the rest.
 * @template Row
 * @param {object} figures
 * @param {string} figures.title which also names the CSV file
 * @param {Child} [figures.aside]
 * @param {Column<Row>[]} figures.columns
 * @param {Row[]} figures.rows
 * @param {number} [figures.limit] how many are shown at first
 * @param {boolean} [figures.isTruncated] the service had more rows than it gave
 * @param {(rows: Row[]) => Child} [figures.draw] a table, unless given
 */
export function rowsPanel({ title, aside, columns, rows, limit = Infinity, isTruncated, draw }) {
  const fileName = `${title.toLowerCase().replace(/\W+/g, "-")}.csv`;
  const download = h("span");
  const body = h("div", { tabIndex: -1 });
  const showAll = () => {
    show(rows);
    body.focus({ preventScroll: true });
  };
  /** @param {Row[]} shown */
  const show = (shown) => {
    const isCut = shown.length < rows.length;
    const label = isCut ? `CSV of all ${count(rows.length)}` : "CSV";
    fill(
      download,
      downloadButton(label, fileName, () => csvOf(columns, rows)),
    );
    fill(
      body,
      draw ? draw(shown) : table(columns, shown),
      isCut && h("p", "more", `${count(shown.length)} of ${count(rows.length)}. `, button("Show all", showAll, "link")),
      isTruncated && h("p", "more", "There are more than the service lists. Choose a filter or a shorter period."),
    );
  };
  show(rows.slice(0, limit));
  return panel(title, [aside, download], body);
}
