/* The filters that the views of our own failures share. A link between them carries the filters
 * along, so the figure that was clicked is the figure that opens. */
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { viewAddress } from "../lib/links.js";
import { choicesOf, dateDaysAgo, Filters, sinceDays } from "./filters.js";

const DEFAULT_DAYS = 30;
const MAX_LABEL_VALUES = 500;
/** How the counts name the values that they no longer keep apart. */
export const OTHER_VALUES = "(other)";

/** @param {string} name of an option */
const isLabel = (name) => name.startsWith("label.");

export class JobFilters extends Filters {
  /** Those that the counts know as well as the kept jobs, as the service takes them. */
  common() {
    const labels = Object.entries(this.query).filter(([name]) => isLabel(name));
    const since = sinceDays(this.query.days) ?? dateDaysAgo(DEFAULT_DAYS);
    return { since, kind: this.query.kind, ...Object.fromEntries(labels) };
  }

  /** All that the kept jobs know, as the service takes them. */
  kept() {
    const { host, action, fingerprint, job_id } = this.query;
    return { ...this.common(), host, action, fingerprint, job_id };
  }

  /**
   * The address of another view, under these filters.
   * @param {string} path
   * @param {Query} [changes]
   */
  addressOf(path, changes = {}) {
    return viewAddress(path, { ...this.query, cursor: null, ...changes });
  }

  /**
   * A control for each common filter, and for each other one that is set.
   * @param {AbortSignal} signal
   * @param {Child} [more]
   */
  async controls(signal, more) {
    const { query } = this;
    const [{ kinds }, labels] = await Promise.all([get("kinds", {}, signal), get("stats/labels", {}, signal)]);
    const names = labels.rows.map((row) => row.name);
    const inUse = new Set([...Object.keys(query).filter(isLabel), ...(query.label ? [`label.${query.label}`] : [])]);
    return h(
      "div",
      "filters",
      this.select("days", "Period", [
        ["2", "Since yesterday"],
        ["7", "The last 7 days"],
        ["", `The last ${DEFAULT_DAYS} days`],
        ["90", "The last 90 days"],
      ]),
      this.kind(kinds),
      more,
      (names.length > 0 || query.label) && this.select("label", "Label", choicesOf("Choose a label", names)),
      await Promise.all([...inUse].map((option) => this.#labelValues(option, signal))),
      query.host && this.select("host", "Host", [["", "All hosts"]]),
      query.fingerprint && this.select("fingerprint", "Fingerprint", [["", "Any"]]),
    );
  }

  /**
   * @param {string} option such as "label.team"
   * @param {AbortSignal} signal
   */
  async #labelValues(option, signal) {
    const wanted = { since: this.common().since, group_by: option, limit: MAX_LABEL_VALUES };
    const { rows } = await get("stats/failures", wanted, signal);
    const values = rows.flatMap((row) => row[/** @type {`label.${string}`} */ (option)] ?? []);
    const choices = choicesOf(
      "Any",
      values.filter((value) => value !== OTHER_VALUES),
    );
    return this.select(option, option.slice("label.".length), choices);
  }
}
