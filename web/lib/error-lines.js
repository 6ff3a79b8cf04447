/* Finds an error in the lines of a log. The service gives only the line of one appearance. */
import { errorText } from "./format.js";

const SOUGHT_LENGTH = 60;
const TELLING_LENGTH = 20; // a shorter message could be anywhere, unless its type comes before it
const MAX_APPEARANCES_IN_A_LOG = 1000;
const MAX_SHOWN_LENGTH = 1200;

// eslint-disable-next-line no-control-regex -- a terminal's colour codes begin with ESC
const COLOUR_CODES = /\x1b\[[0-9;?]*[A-Za-z]/g;

/**
 * The start of its message, with any numbers: those differ between ranks and between steps.
 * @param {PastedError} error
 */
export function patternOf(error) {
  const [message] = error.message.split("\n");
  const pattern = (message.length < TELLING_LENGTH ? errorText({ ...error, message }) : message)
    .slice(0, SOUGHT_LENGTH)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/0x[\da-f]+|\d+/g, (number) => (number.startsWith("0x") ? "0x[\\da-f]+" : "\\d+"))
    .replace(/\s+/g, "\\s+");
  return new RegExp(pattern.replace(/^\\[ds]\+/, "")); // a leading run would make a long line slow
}

/**
 * The lines that have the error's words. A log is read only once the lines before it are used up.
 * @param {Log[]} logs
 * @param {PastedError} error
 */
export async function* findAppearances(logs, error) {
  const pattern = patternOf(error);
  for (const log of logs) {
    /** @type {Place[]} */
    const found = [];
    await log.scan((line, text) => {
      if (pattern.test(text.replace(COLOUR_CODES, ""))) found.push({ log, line });
      return found.length < MAX_APPEARANCES_IN_A_LOG;
    });
    yield* found;
  }
}

/**
 * What a terminal would show of a line; but where the line holds an error, the part with the error.
 * @param {string} line
 * @param {PastedError} [error]
 */
export function visibleText(line, error) {
  const pattern = error && patternOf(error);
  const drafts = line
    .replace(COLOUR_CODES, "")
    .split("\r")
    .filter((draft) => draft.trim());
  const text = drafts.find((draft) => pattern?.test(draft)) ?? drafts.at(-1) ?? "";
  if (text.length <= MAX_SHOWN_LENGTH) return text;
  const found = pattern ? text.search(pattern) : 0;
  if (error && found < 0) return `… ${errorText(error)} …`; // it was in the part of the line that is not kept
  const start = Math.max(0, found - MAX_SHOWN_LENGTH / 4);
  const end = start + MAX_SHOWN_LENGTH;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}
