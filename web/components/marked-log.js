/* The reader's own log, cut down to the lines around each error, with the errors marked. */
import { fill, h } from "../lib/dom.js";
import { count, counted, errorText } from "../lib/format.js";
import { readLines } from "../lib/log-files.js";
import { panel } from "./parts.js";
import { groupBy } from "../lib/rows.js";
import { emptyState, loadingState } from "./states.js";

const AROUND_CAUSE = { before: 14, after: 8 };
const AROUND_OTHERS = { before: 3, after: 2 };
const MAX_SHOWN_LENGTH = 1200;
const SOUGHT_LENGTH = 24;

// eslint-disable-next-line no-control-regex -- a terminal's colour codes begin with ESC
const COLOUR_CODES = /\x1b\[[0-9;?]*[A-Za-z]/g;

/**
 * What a terminal would show of a line; but where the line holds an error, the part with the error.
 * @param {string} line
 * @param {ListedError} [error]
 */
function visibleText(line, error) {
  const sought = error?.message.split("\n")[0].slice(0, SOUGHT_LENGTH);
  const drafts = line
    .replace(COLOUR_CODES, "")
    .split("\r")
    .filter((draft) => draft.trim());
  const text = drafts.find((draft) => sought && draft.includes(sought)) ?? drafts.at(-1) ?? "";
  if (text.length <= MAX_SHOWN_LENGTH) return text;
  const found = text.indexOf(sought ?? "");
  if (error && found < 0) return `… ${errorText(error)} …`; // it was in the part of the line that is not kept
  const start = Math.max(0, found - MAX_SHOWN_LENGTH / 4);
  const end = start + MAX_SHOWN_LENGTH;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** @param {ListedError[]} errors */
function linesAround(errors) {
  return new Set(
    errors.flatMap(({ role, input_line }) => {
      const { before, after } = role === "cause" ? AROUND_CAUSE : AROUND_OTHERS;
      return Array.from({ length: before + 1 + after }, (_, i) => Number(input_line) - before + i);
    }),
  );
}

/**
 * @param {number} number
 * @param {string} line
 * @param {ListedError} [error]
 */
function lineRow(number, line, error) {
  const text = visibleText(line, error);
  const gutter = h("span", "line-number", count(number));
  if (!error) return h("div", "line", gutter, h("span", "text", text));
  return h(
    "div",
    { className: `line ${error.role}`, tabIndex: -1 },
    gutter,
    h("mark", "text", h("span", "role", error.role), text),
  );
}

export class MarkedLog {
  /** @type {Map<ListedError, HTMLElement>} */
  #rows = new Map();
  #box = h("div", { className: "log", tabIndex: 0, role: "group", ariaLabel: "Lines of your log" });
  element = panel("In your log", null, this.#box);

  /** @param {ListedError[]} errors */
  constructor(errors) {
    /** Those that have a line, the cause first. */
    this.errors = errors
      .filter((error) => error.input_line !== null)
      .sort((a, b) => Number(b.role === "cause") - Number(a.role === "cause"));
  }

  /**
   * @param {File[]} logs
   * @param {AbortSignal} signal
   */
  async load(logs, signal) {
    fill(this.#box, loadingState("Finding the lines…"));
    /** @type {Child[]} */
    const excerpts = [];
    try {
      for (const [name, inFile] of groupBy(this.errors, (error) => error.input_file ?? "")) {
        const log = logs.find((each) => each.name === name);
        if (log) excerpts.push(logs.length > 1 && h("h3", "file-name", name), await this.#excerpt(log, inFile, signal));
      }
    } catch {
      fill(this.#box, emptyState("The log cannot be read again", "It has changed since it was sent."));
      return;
    }
    fill(this.#box, excerpts);
    this.centreCause();
  }

  /** A box forgets how far it was scrolled whenever it leaves the document. */
  centreCause() {
    this.#scrollTo(this.errors[0]);
  }

  /**
   * Brings an error's line into view.
   * @param {ListedError} error
   */
  reveal(error) {
    this.#scrollTo(error);
    this.#rows.get(error)?.focus();
  }

  /** @param {ListedError} error */
  #scrollTo(error) {
    const row = this.#rows.get(error);
    if (row) this.#box.scrollTop = row.offsetTop - Math.max(0, this.#box.clientHeight - row.offsetHeight) / 2;
  }

  /**
   * @param {File} log
   * @param {ListedError[]} errors
   * @param {AbortSignal} signal
   */
  async #excerpt(log, errors, signal) {
    const lines = await readLines(log, linesAround(errors), signal);
    let previous = 0;
    return h(
      "div",
      "lines",
      [...lines].map(([number, line]) => {
        const here = errors.filter((error) => error.input_line === number);
        const row = lineRow(number, line, here[0]);
        const skipped = number - previous - 1;
        previous = number;
        for (const error of here) this.#rows.set(error, row);
        return [skipped > 0 && h("div", "skipped", `${counted(skipped, "line")} not shown`), row];
      }),
    );
  }
}
