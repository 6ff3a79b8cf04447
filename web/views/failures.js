/* #/failures: what this service's own callers hit. */
import { get } from "../lib/api.js";
import { csvButton } from "../components/buttons.js";
import { h } from "../lib/dom.js";
import { dateDaysAgo, Filters } from "../components/filters.js";
import { count, percent, UNKNOWN } from "../lib/format.js";
import { kindLink, viewAddress } from "../lib/links.js";
import { heading, meter, panel, table, tiles } from "../components/parts.js";
import { largest, sum } from "../lib/rows.js";
import { emptyState } from "../components/states.js";
import { timeline } from "../components/timeline.js";

const DEFAULT_DAYS = 30;
const TOP_ROWS = 15;
const LABEL_HINTS = {
  placeholder: "such as team",
  pattern: "[\\w.\\-\\/]{1,64}",
  title: "One label's name: letters, digits and _-./",
};

/** @typedef {import("../components/parts.js").Column<FailureRow>} Column */

/** @type {Column} */
const KIND = { name: "Kind", cell: (row) => kindLink(row.kind) };
/** @type {Column} */
const WITHOUT_PRECEDENT = { name: "No precedent", className: "number", cell: (row) => count(row.without_precedent) };

/**
 * @param {Column} group
 * @param {FailureRow[]} rows
 */
function countsTable(group, rows) {
  const top = largest(rows, (row) => row.count, TOP_ROWS);
  return table(
    [
      group,
      { name: "", className: "wide-only", cell: (row) => meter(row.count, top[0].count, "Failures") },
      { name: "Failures", className: "number", cell: (row) => count(row.count) },
      WITHOUT_PRECEDENT,
    ],
    top,
  );
}

/** @param {FailureRow[]} rows by kind and fingerprint */
function unprecedented(rows) {
  const top = largest(
    rows.filter((row) => row.without_precedent),
    (row) => row.without_precedent,
    TOP_ROWS,
  );
  if (!top.length)
    return emptyState("Every failure had a precedent", "Each was the same error as some solved thread's.");
  /** @type {Column} */
  const fingerprint = { name: "Fingerprint", cell: (row) => h("span", "kind", row.fingerprint ?? UNKNOWN) };
  return table([KIND, fingerprint, { ...WITHOUT_PRECEDENT, name: "Failures" }], top);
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
  const why = ["Each log that a job sends to /classify, or that you ", here, ", is counted. The samples are not."];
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
    panel(
      "Failures over time",
      [daily.truncated ? "the largest counts only" : "by day, in UTC", csvButton("stats/failures", byDay)],
      timeline("Failures by day", points, "day", since),
    ),
    h(
      "div",
      "columns",
      panel(
        `By ${label || "kind"}`,
        csvButton("stats/failures", byGroup),
        countsTable(label ? { name: label, cell: groupOf } : KIND, groups.rows),
      ),
      panel(
        "Without precedent",
        ["no solved thread has the error", csvButton("stats/failures", byError)],
        unprecedented(errors.rows),
      ),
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
