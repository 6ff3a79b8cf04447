/* The controls that narrow a view. Each writes its value into the address, which shows the view anew. */
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { inWords } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";

const DAY_MS = 86_400_000;

/** @typedef {[value: string, label: string]} Choice */

/** @param {number} days counting today */
export function dateDaysAgo(days) {
  return new Date(Date.now() - (days - 1) * DAY_MS).toISOString().split("T")[0];
}

/** @param {AbortSignal} signal */
export async function sourceNames(signal) {
  // Unlike /sources, this answers while the database is down.
  return (await get("stats", { group_by: "source" }, signal)).rows.map((row) => row.source);
}

export class Filters {
  /**
   * @param {string} path of the view
   * @param {Record<string, string>} query its present options
   */
  constructor(path, query) {
    this.path = path;
    this.query = query;
  }

  /** @param {Query} changes */
  change(changes) {
    location.hash = viewAddress(this.path, { ...this.query, cursor: null, ...changes });
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {Choice[]} choices the default first, with an empty value
   */
  select(name, label, choices) {
    const value = this.query[name] ?? "";
    // A link may name a value that is not among the choices; it must still show.
    const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
    const select = h(
      "select",
      { id: `filter-${name}`, onchange: () => this.change({ [name]: select.value }) },
      all.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
    );
    return h("label", "field", label, select);
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {{placeholder: string, pattern: string, title: string}} hints
   */
  text(name, label, hints) {
    const onchange = () => input.reportValidity() && this.change({ [name]: input.value });
    const input = h("input", { id: `filter-${name}`, value: this.query[name] ?? "", onchange, ...hints });
    return h("label", "field", label, input);
  }

  /** @param {Kind[]} kinds */
  kind(kinds) {
    const ids = kinds.map(({ kind }) => kind).sort();
    return this.select("kind", "Kind", [["", "All kinds"], ...ids.map((id) => /** @type {Choice} */ ([id, id]))]);
  }

  /** @param {Kind[]} kinds */
  family(kinds) {
    const ids = [...new Set(kinds.map(({ family }) => family))].sort();
    const choices = ids.map((id) => /** @type {Choice} */ ([id, inWords(id)]));
    return this.select("family", "Family", [["", "All families"], ...choices]);
  }

  /** @param {string[]} names */
  source(names) {
    if (names.length < 2 && !this.query.source) return null;
    const choices = names.map((name) => /** @type {Choice} */ ([name, name]));
    return this.select("source", "Source", [["", "All sources"], ...choices]);
  }

  cuda() {
    return this.select("cuda", "GPU", [
      ["", "GPU or not"],
      ["true", "CUDA and GPU only"],
      ["false", "All but GPU"],
    ]);
  }
}
