/* The controls that narrow a view. Each writes its value into the address, which shows the view anew. */
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { inWords } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { navigate } from "../lib/router.js";

const DAY_MS = 86_400_000;

/** @typedef {[value: string, label: string]} Choice */

/** @param {number} days counting today */
export function dateDaysAgo(days) {
  return new Date(Date.now() - (days - 1) * DAY_MS).toISOString().split("T")[0];
}

/** @param {string | undefined} days as an address gives it; null unless it is a sensible number */
export const sinceDays = (days) => (/^[1-9]\d{0,3}$/.test(days ?? "") ? dateDaysAgo(Number(days)) : null);

/**
 * The options that choose threads by more than their kind, and that a link from one view of threads
 * to another carries along.
 * @param {Record<string, string>} query
 */
export const threadScope = ({ days, source, cuda }) => ({ days, source, cuda });

/** @param {Record<string, string>} query whose scope is given as the service takes it */
export const threadFilter = ({ days, source, cuda }) => ({ since: sinceDays(days), source, cuda });

/** @param {AbortSignal} signal */
export async function sourceNames(signal) {
  // Unlike /sources, this answers while the database is down.
  return (await get("stats", { group_by: "source" }, signal)).rows.map((row) => row.source);
}

/**
 * @param {string} all the label of the choice that filters nothing
 * @param {string[]} values
 * @param {(value: string) => string} [labelOf]
 * @returns {Choice[]}
 */
export function choicesOf(all, values, labelOf = String) {
  return [["", all], ...[...new Set(values)].sort().map((value) => /** @type {Choice} */ ([value, labelOf(value)]))];
}

export class Filters {
  /** @type {HTMLInputElement | undefined} */
  #words;

  /**
   * @param {string} path of the view
   * @param {Record<string, string>} query its present options
   */
  constructor(path, query) {
    this.path = path;
    this.query = query;
  }

  /** @param {Query} changes */
  address(changes) {
    const typed = this.#words && { q: this.#words.value.trim() };
    return viewAddress(this.path, { ...this.query, cursor: null, ...typed, ...changes });
  }

  /**
   * The field for `q`. Whatever it holds goes along with every change, sent or not.
   * @param {Partial<HTMLInputElement>} properties
   */
  words(properties) {
    return (this.#words = h("input", { type: "search", value: this.query.q ?? "", ...properties }));
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {Choice[]} choices the default with an empty value
   */
  select(name, label, choices) {
    const value = this.query[name] ?? "";
    // A link may name a value that is not among the choices; it must still show.
    const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
    const select = h(
      "select",
      { id: `filter-${name}`, onchange: () => navigate(this.address({ [name]: select.value })) },
      all.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
    );
    return h("label", "field", label, select);
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {Partial<HTMLInputElement>} hints
   */
  text(name, label, hints) {
    const onchange = () => input.reportValidity() && navigate(this.address({ [name]: input.value.trim() }));
    const input = h("input", { id: `filter-${name}`, value: this.query[name] ?? "", onchange, ...hints });
    return h("label", "field", label, input);
  }

  /** @param {Kind[]} kinds */
  kind(kinds) {
    const ids = kinds.map(({ kind }) => kind);
    return this.select("kind", "Kind", choicesOf("All kinds", ids));
  }

  /** @param {Kind[]} kinds */
  family(kinds) {
    const ids = kinds.map(({ family }) => family).filter((id) => id !== "none");
    return this.select("family", "Family", choicesOf("All families", ids, inWords));
  }

  /** @param {string[]} names */
  source(names) {
    return (names.length > 1 || this.query.source) && this.select("source", "Source", choicesOf("All sources", names));
  }

  asked() {
    return this.select("days", "Asked", [
      ["", "At any time"],
      ["365", "In the last year"],
      ["90", "In the last 90 days"],
      ["30", "In the last 30 days"],
    ]);
  }

  cuda() {
    return this.select("cuda", "GPU", [
      ["", "GPU or not"],
      ["true", "CUDA and GPU only"],
      ["false", "All but GPU"],
    ]);
  }
}
