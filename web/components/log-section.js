/* The lines that are shown of one log, with its errors marked and its gaps ready to be opened. */
import { fill, h } from "../lib/dom.js";
import { visibleText } from "../lib/error-lines.js";
import { count, counted, roleOf } from "../lib/format.js";
import { readLines } from "../lib/logs.js";
import { button } from "./buttons.js";

const STEP_LINES = 50;

export class LogSection {
  /** @type {Map<number, string>} */
  #lines = new Map();
  /** @type {Map<number, ListedError>} */
  #marks = new Map();
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #hasLastLine = false;
  #body = h("div", "lines");
  #log;
  #onError;

  /**
   * @param {Log} log
   * @param {string | null} title
   * @param {() => void} onError when more of the log is asked for, and it cannot be read again
   */
  constructor(log, title, onError) {
    this.#log = log;
    this.#onError = onError;
    this.element = h("div", {}, title && h("h3", "file-name", title), this.#body);
  }

  /**
   * A line keeps the first error that it is given.
   * @param {number} line
   * @param {ListedError} error
   */
  mark(line, error) {
    if (!this.#marks.has(line)) this.#marks.set(line, error);
  }

  /** @param {number} line */
  row(line) {
    return this.#rows.get(line);
  }

  /** @param {[first: number, last: number][]} ranges are shown too. An excerpt is short, and is shown whole. */
  async open(ranges) {
    const end = this.#log.isWhole ? Math.max(...ranges.map(([, last]) => last)) : Infinity;
    const lines = await readLines(this.#log, this.#log.isWhole ? [...ranges, [end + 1, end + 1]] : [[1, end]]);
    if (!lines.delete(end + 1)) this.#hasLastLine = true;
    for (const [number, line] of lines) this.#lines.set(number, line);
    this.#draw();
  }

  #draw() {
    const numbers = [...this.#lines.keys()].sort((a, b) => a - b);
    this.#rows = new Map(numbers.map((number) => [number, this.#lineRow(number)]));
    const last = numbers.at(-1) ?? 0;
    fill(
      this.#body,
      numbers.map((number, i) => [this.#gap((numbers[i - 1] ?? 0) + 1, number - 1), this.row(number)]),
      !this.#hasLastLine && h("div", "skipped", this.#opener("Show later lines", last + 1, last + STEP_LINES)),
    );
  }

  /** @param {number} number */
  #lineRow(number) {
    const error = this.#marks.get(number);
    const text = visibleText(this.#lines.get(number) ?? "", error);
    return h(
      "div",
      { className: `line ${error?.role ?? ""}`, tabIndex: -1 },
      h("span", "line-number", count(number)),
      error ? h("mark", "text", h("span", "role", roleOf(error)), text) : h("span", "text", text),
    );
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  #gap(first, last) {
    if (last < first) return null;
    const size = counted(last - first + 1, "line");
    if (!this.#log.isWhole) return h("div", "skipped", `${size} not in the excerpt`);
    if (last - first < 2 * STEP_LINES) return h("div", "skipped", this.#opener(`Show ${size}`, first, last));
    return h(
      "div",
      "skipped",
      `${size} not shown`,
      this.#opener(`First ${STEP_LINES}`, first, first + STEP_LINES - 1),
      this.#opener(`Last ${STEP_LINES}`, last - STEP_LINES + 1, last),
    );
  }

  /**
   * @param {string} label
   * @param {number} first
   * @param {number} last
   */
  #opener(label, first, last) {
    return button(label, () => this.open([[first, last]]).then(() => this.row(first)?.focus(), this.#onError), "link");
  }
}
