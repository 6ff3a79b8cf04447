/* A table as CSV, by the service's rules: null is an empty cell, and text that a spreadsheet would
 * run as a formula gets an apostrophe before it. */

/** @param {Value} value */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Value[][]} rows */
export function csvFile(rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  return new Blob(lines, { type: "text/csv" });
}
