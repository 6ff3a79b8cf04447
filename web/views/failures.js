/* #/failures: what this service's own callers hit. */
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dateDaysAgo, Filters } from "../components/filters.js";
import { count, percent } from "../lib/format.js";
import { kindLink, viewAddress } from "../lib/links.js";
import { heading, panel, tiles } from "../components/parts.js";
import { countColumn, meterColumn, rowsPanel } from "../components/table.js";
import { largest, sum } from "../lib/rows.js";
import { emptyState } from "../components/states.js";
import { timelinePanel } from "../components/timeline.js";

const DEFAULT_DAYS = 30;
const TOP_ROWS = 15;
const LABEL_HINTS = {
  placeholder: "such as team",
  pattern: "[\\w.\\-\\/]{1,64}",
  title: "One label's name: letters, digits and _-./",
};

/** @type {Column<FailureRow>} */
const KIND = { name: "Kind", value: (row) => row.kind, cell: (row) => kindLink(row.kind) };

/**
 * @param {Column<FailureRow>} group
 * @param {Replies["stats/failures"]} counts
 */
function countsPanel(group, { rows, truncated }) {
  /** @param {FailureRow} row */
  const failuresOf = (row) => row.count;
  return rowsPanel({
    title: `By ${group.name.toLowerCase()}`,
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

/** @param {Replies["stats/failures"]} counts by kind and fingerprint */
function unprecedentedPanel({ rows, truncated }) {
  const title = "Without precedent";
  /** @param {FailureRow} row */
  const failuresOf = (row) => row.without_precedent;
  if (!rows.some(failuresOf))
    return panel(
      title,
      null,
      emptyState("Every failure had a precedent", "Each was the same error as some resolved thread's."),
    );
  return rowsPanel({
    title,
    aside: "no resolved thread has the error",
    columns: [KIND, { name: "Fingerprint", value: (row) => row.fingerprint }, countColumn("Failures", failuresOf)],
    rows: largest(rows.filter(failuresOf), failuresOf),
    limit: TOP_ROWS,
    isTruncated: truncated,
  });
}

/**
 * @param {FailureRow[]} rows
 * @param {Replies["stats/failures"]} errors by fingerprint
 */
function totals(rows, errors) {
  const total = sum(rows, (row) => row.count);
  const novel = sum(rows, (row) => row.without_precedent);
  return tiles([
    ["Failures", count(total)],
    ["Distinct errors", count(errors.rows.length) + (errors.truncated ? "+" : "")],
    ["Solved before", percent(1 - novel / total)],
    ["Without precedent", count(novel)],
  ]);
}

function noFailures() {
  const here = h("a", { href: viewAddress("") }, "diagnose here");
  const why = ["Each log that a job sends to this service, or that you ", here, ", is counted. The samples are not."];
  return h("div", "panel", emptyState("No failures in this period", why));
}

/** @param {Visit} visit */
async function failures({ query: { days, label }, signal }) {
  const since = dateDaysAgo(Number(days) > 0 ? Number(days) : DEFAULT_DAYS);
  const labelColumn = /** @type {const} */ (`label.${label}`);
  const byGroup = { since, group_by: label ? labelColumn : "kind" };
  const byDay = { ...byGroup, interval: "day" };
  const byError = { since, group_by: "kind,fingerprint" };
  const [groups, daily, errors] = await Promise.all(
    [byGroup, byDay, byError].map((each) => get("stats/failures", each, signal)),
  );
  if (!groups.rows.length) return noFailures();

  /** @param {FailureRow} row */
  const groupOf = (row) => (label ? (row[labelColumn] ?? "(no label)") : row.kind);
  const points = daily.rows.map((row) => ({ time: row.time, group: groupOf(row), value: row.count }));
  return [
    totals(groups.rows, errors),
    timelinePanel({
      title: "Failures over time",
      noun: "failure",
      points,
      interval: "day",
      span: [since, dateDaysAgo(1)],
      isTruncated: daily.truncated,
    }),
    h(
      "div",
      "columns",
      countsPanel(label ? { name: label, value: groupOf } : KIND, groups),
      unprecedentedPanel(errors),
    ),
  ];
}

/** @type {View} */
export async function failuresView(visit) {
  const filters = new Filters("failures", visit.query);
  return {
    title: "Failures",
    content: h(
      "div",
      "stack",
      heading("Our failures", "What the jobs that call this service are hitting. Only counts are kept, never a log."),
      h(
        "div",
        "filters",
        filters.select("days", "Period", [
          ["", `The last ${DEFAULT_DAYS} days`],
          ["7", "The last 7 days"],
          ["90", "The last 90 days"],
        ]),
        filters.text("label", "Group by a label", LABEL_HINTS),
      ),
      await failures(visit),
    ),
  };
}
