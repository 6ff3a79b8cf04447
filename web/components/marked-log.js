/* A job's logs, cut down to the lines around each error. */
import { fill, h } from "../lib/dom.js";
import { findAppearances, patternOf } from "../lib/error-lines.js";
import { causesFirst, errorText, isSetAside, PASTE_NAME } from "../lib/format.js";
import { excerptLog, readLines } from "../lib/logs.js";
import { LogSection } from "./log-section.js";
import { panel } from "./parts.js";
import { loadingState } from "./states.js";

const AROUND_CAUSE = { before: 14, after: 8 };
const AROUND_OTHERS = { before: 3, after: 2 };

/**
 * @param {ListedError} error
 * @param {number} line
 * @returns {[number, number]}
 */
function rangeAround({ role }, line) {
  const { before, after } = role === "cause" ? AROUND_CAUSE : AROUND_OTHERS;
  return [line - before, line + after];
}

export class MarkedLog {
  /** @type {Map<Log, LogSection>} */
  #sections = new Map();
  /** @type {Map<ListedError, Place>} */
  #places = new Map();
  /** @type {Place | undefined} */
  #centre;
  #logs;
  #loaded;
  #status = h("div", { role: "status" }, loadingState("Finding the lines…"));
  #box = h("div", { className: "log", tabIndex: 0, role: "group", ariaLabel: "Lines of the log" }, this.#status);
  element = panel("In the log", null, this.#box);

  /**
   * @param {Log[]} logs
   * @param {ListedError[]} errors
   */
  constructor(logs, errors) {
    this.#logs = logs;
    const placed = errors.filter((error) => error.input_line !== null);
    this.element.hidden = placed.every(isSetAside);
    this.#loaded = this.#load(causesFirst(placed)).catch(this.#showFailure);
  }

  /** @param {string | null} name null where it goes without saying */
  fileName(name) {
    return name === PASTE_NAME && this.#logs.length === 1 ? null : name;
  }

  /** A box forgets how far it was scrolled whenever it leaves the document. */
  recentre() {
    const row = this.#centre && this.#sections.get(this.#centre.log)?.row(this.#centre.line);
    if (row) this.#box.scrollTop = row.offsetTop - Math.max(0, this.#box.clientHeight - row.offsetHeight) / 2;
    return row;
  }

  /**
   * Brings an error's line into view, and gives it the focus.
   * @param {ListedError} error
   * @param {Place} [place] of another appearance than the service's
   */
  async reveal(error, place) {
    await this.show(error, place);
    this.recentre()?.focus();
  }

  /**
   * As `reveal`, but the focus stays where it is.
   * @param {ListedError} error
   * @param {Place} [place]
   */
  async show(error, place) {
    await this.#loaded;
    this.element.hidden = false;
    this.#centre = place ??= this.#places.get(error);
    if (place) await this.#open(place.log, [[error, place.line]]).catch(this.#showFailure);
    this.recentre();
    this.#box.scrollIntoView({ block: "nearest" });
  }

  /**
   * Where else the error was printed, as far as its words tell.
   * @param {ListedError} error
   */
  async *otherAppearances(error) {
    await this.#loaded;
    const listed = [...this.#places.values()];
    try {
      for await (const place of findAppearances(this.#logs, error))
        if (!listed.some(({ log, line }) => log === place.log && line === place.line)) yield place;
    } catch {
      this.#showFailure();
    }
  }

  /** @param {ListedError[]} errors the cause first */
  async #load(errors) {
    /** @type {Map<Log, [ListedError, number][]>} */
    const marks = new Map();
    for (const error of errors) {
      const place = { log: await this.#logWith(error), line: Number(error.input_line) };
      this.#places.set(error, place);
      if (!isSetAside(error)) marks.set(place.log, [...(marks.get(place.log) ?? []), [error, place.line]]);
    }
    for (const [log, inLog] of marks) await this.#open(log, inLog);
    fill(this.#status);
    this.#centre = this.#places.get(errors[0]);
    this.recentre();
  }

  /**
   * Two nodes' reports may each have a file of one name. Where no log has the line, the error's own
   * words stand in for it.
   * @param {ListedError} error
   */
  async #logWith(error) {
    const number = Number(error.input_line);
    const named = this.#logs.filter((log) => log.name === error.input_file);
    if (named.length === 1 && named[0].isWhole) return named[0];
    const lines = await Promise.all(named.map(async (log) => (await readLines(log, [[number, number]])).get(number)));
    return (
      named[lines.findIndex((line) => line && patternOf(error).test(line))] ??
      named[lines.findIndex(Boolean)] ??
      excerptLog({ file: error.input_file, lines: [{ number, text: errorText(error) }] })
    );
  }

  /**
   * @param {Log} log
   * @param {[ListedError, number][]} marks
   */
  #open(log, marks) {
    let section = this.#sections.get(log);
    if (!section) {
      const title = [this.fileName(log.name), log.host].filter(Boolean).join(" from ");
      this.#sections.set(log, (section = new LogSection(log, title, this.#showFailure)));
      this.#box.append(section.element);
    }
    for (const [error, line] of marks) section.mark(line, error);
    return section.open(marks.map(([error, line]) => rangeAround(error, line)));
  }

  #showFailure = () => {
    fill(this.#status, h("p", "callout warn", "A file has changed since it was sent, and cannot be read again."));
    this.#box.scrollTop = 0;
  };
}
