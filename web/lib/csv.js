/* A table as CSV, by the service's rules: null is an empty cell, text that a spreadsheet would run
 * as a formula gets an apostrophe before it, and what could mislead a terminal becomes an escape. */

const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@])/;
const UNPRINTABLE = /(?![\t\r\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
/** Some spreadsheets split on semicolons and tabs. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** @param {string} character */
function escaped(character) {
  const hex = character.charCodeAt(0).toString(16);
  return hex.length > 2 ? `\\u${hex.padStart(4, "0")}` : `\\x${hex.padStart(2, "0")}`;
}

/** @param {Value} value */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = (FORMULA.test(value) ? "'" : "") + value.replace(UNPRINTABLE, escaped);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Value[][]} rows */
export function csvFile(rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  return new Blob(lines, { type: "text/csv" });
}
