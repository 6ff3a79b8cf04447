/* The counts of every failure that was diagnosed, whether its job was kept or not. */
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { UNKNOWN } from "../lib/format.js";
import { largest } from "../lib/rows.js";
import { dateDaysAgo } from "./filters.js";
import { OTHER_VALUES } from "./job-filters.js";
import { panel } from "./parts.js";
import { emptyState } from "./states.js";
import { countColumn, meterColumn, rowsPanel } from "./table.js";
import { timelinePanel } from "./timeline.js";

/** @import { JobFilters } from "./job-filters.js" */

const TOP_ROWS = 10;

/**
 * The column of the label that the reader chose, or else of the kind. A row narrows the view to its
 * value, and once that is done opens its jobs.
 * @param {JobFilters} filters
 */
function groupOf(filters) {
  const { label } = filters.query;
  const key = label ? /** @type {const} */ (`label.${label}`) : "kind";
  /** @param {FailureRow} row */
  const value = (row) => row[key] ?? "(no label)";
  /** @param {FailureRow} row */
  const cell = (row) => {
    if (!row[key] || row[key] === OTHER_VALUES) return h("span", "muted", value(row));
    const href = filters.addressOf(filters.query[key] ? "jobs" : "failures", { [key]: row[key] });
    return h("a", { className: label ? "opens" : "opens kind", href }, value(row));
  };
  return { key, name: label || "Kind", value, cell };
}

/**
 * @param {Replies["stats/failures"]} counts
 * @param {ReturnType<typeof groupOf>} group
 */
function groupsPanel({ rows, truncated }, group) {
  /** @param {FailureRow} row */
  const failuresOf = (row) => row.count;
  return rowsPanel({
    title: `Failures by ${group.key === "kind" ? "kind" : group.name}`,
    columns: [
      group,
      meterColumn("Failures", failuresOf, rows[0]),
      countColumn("Failures", failuresOf),
      countColumn("No precedent", (row) => row.without_precedent),
    ],
    rows,
    limit: TOP_ROWS,
    isTruncated: truncated,
  });
}

/**
 * @param {Replies["stats/failures"]} counts by kind and fingerprint
 * @param {JobFilters} filters
 */
function unprecedentedPanel({ rows, truncated }, filters) {
  const title = "Without precedent";
  /** @param {FailureRow} row */
  const failuresOf = (row) => row.without_precedent;
  if (!rows.some(failuresOf))
    return panel(
      title,
      null,
      emptyState("Every failure had a precedent", "Each was the same error as some resolved thread's."),
    );
  /** @param {FailureRow} row */
  const cell = ({ kind, fingerprint }) => {
    const href = filters.addressOf("jobs", { kind, fingerprint: fingerprint === OTHER_VALUES ? null : fingerprint });
    return [h("a", { className: "opens kind", href }, kind), " ", h("span", "kind", fingerprint ?? UNKNOWN)];
  };
  return rowsPanel({
    title,
    aside: "no resolved thread has the error",
    columns: [
      { name: "Kind and fingerprint", cell },
      { name: "Kind", value: (row) => row.kind, isCsvOnly: true },
      { name: "Fingerprint", value: (row) => row.fingerprint, isCsvOnly: true },
      countColumn("Failures", failuresOf),
    ],
    rows: largest(rows.filter(failuresOf), failuresOf),
    limit: TOP_ROWS,
    isTruncated: truncated,
  });
}

/**
 * @param {JobFilters} filters
 * @param {AbortSignal} signal
 * @returns {Promise<{rows: FailureRow[], panels: Child}>}
 */
export async function failureCounts(filters, signal) {
  const filter = filters.common();
  const group = groupOf(filters);
  const [groups, daily, errors] = await Promise.all(
    [{ group_by: group.key }, { group_by: group.key, interval: "day" }, { group_by: "kind,fingerprint" }].map(
      (grouping) => get("stats/failures", { ...filter, ...grouping }, signal),
    ),
  );
  const points = daily.rows.map((row) => ({ time: row.time, group: group.value(row), value: row.count }));
  const span = [filter.since, dateDaysAgo(1)];
  const panels = groups.rows.length > 0 && [
    timelinePanel({
      title: "Failures over time",
      noun: "failure",
      points,
      interval: "day",
      span,
      isTruncated: daily.truncated,
    }),
    h("div", "columns", groupsPanel(groups, group), unprecedentedPanel(errors, filters)),
  ];
  return { rows: groups.rows, panels };
}
