/* The kept jobs as tables: by error, by host, and one by one. Every row opens what lies beneath it. */
import { h } from "../lib/dom.js";
import { ACTIONS, ago, count, culpritText, moment, OUTCOMES } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { dateDaysAgo } from "./filters.js";
import { badge, byline, panel } from "./parts.js";
import { emptyState } from "./states.js";
import { countColumn, rowsPanel, table } from "./table.js";

/** @import { JobFilters } from "./job-filters.js" */

/** The most rows that the service gives. */
export const MAX_ROWS = 1000;
const TOP_ROWS = 10;

/** @param {string} time */
const timeAgo = (time) => h("time", { dateTime: time, title: moment(time) ?? "" }, ago(time));

/** @param {ErrorRow} row which was first seen yesterday or today, in UTC */
export const isNew = (row) => row.first_seen >= dateDaysAgo(2);

/** @param {number[]} days */
function sparkline(days) {
  const bars = days.map((jobs) => {
    const bar = h("span", jobs ? "" : "none");
    bar.style.height = `${(100 * jobs) / Math.max(...days, 1)}%`;
    return bar;
  });
  const label = `Jobs on each of the last ${days.length} days: ${days.join(", ")}`;
  return h("div", { className: "sparkline", role: "img", ariaLabel: label }, bars);
}

/** @param {ErrorRow} row */
export function errorBadges(row) {
  return [
    isNew(row) && badge("New", "bad"),
    row.has_note && badge("Has a note", "good"),
    !row.has_precedent && badge("No precedent"),
  ];
}

/**
 * @param {Replies["stats/errors"]} errors
 * @param {JobFilters} filters
 */
export function errorsPanel({ rows, truncated }, filters) {
  /** @param {ErrorRow} row */
  const cell = (row) => [
    h("a", { className: "opens message", href: filters.addressOf(pathOf("errors", row.error_key)) }, row.message),
    byline(
      h("span", "kind", row.kind),
      ...errorBadges(row),
      h("span", "narrow-only", "first seen ", timeAgo(row.first_seen)),
    ),
  ];
  return rowsPanel({
    title: "Errors",
    aside: "the commonest first",
    columns: [
      { name: "Error", value: (row) => row.message, cell },
      { name: "Kind", value: (row) => row.kind, isCsvOnly: true },
      { name: "14 days", className: "wide-only", cell: (row) => sparkline(row.trend) },
      {
        name: "First seen",
        className: "wide-only time",
        value: (row) => row.first_seen,
        cell: (row) => timeAgo(row.first_seen),
      },
      {
        name: "Last seen",
        className: "wide-only time",
        value: (row) => row.last_seen,
        cell: (row) => timeAgo(row.last_seen),
      },
      countColumn("Jobs", (row) => row.jobs),
      { name: "Has a note", value: (row) => row.has_note, isCsvOnly: true },
      { name: "Has a precedent", value: (row) => row.has_precedent, isCsvOnly: true },
    ],
    rows,
    limit: TOP_ROWS,
    isTruncated: truncated,
  });
}

/**
 * @param {Replies["stats/hosts"]} hosts
 * @param {(host: string) => string} addressOf
 */
export function hostsPanel({ rows, truncated }, addressOf) {
  if (!rows.length)
    return panel("Hosts", null, emptyState("No host is blamed", "None of these jobs names one as its culprit."));
  /** @param {HostRow} row */
  const cell = (row) => [
    h("a", { className: "opens", href: addressOf(row.host) }, row.host),
    byline(timeAgo(row.last_seen), h("span", "kind", row.kinds.join(", "))),
  ];
  return rowsPanel({
    title: "Hosts",
    aside: "where the trouble began",
    columns: [
      { name: "Host", value: (row) => row.host, cell },
      countColumn("Check the node", (row) => row.check_node),
      countColumn("Jobs", (row) => row.jobs),
      { name: "Last seen", value: (row) => row.last_seen, isCsvOnly: true },
      { name: "Kinds", value: (row) => row.kinds.join(" "), isCsvOnly: true },
    ],
    rows,
    limit: TOP_ROWS,
    isTruncated: truncated,
  });
}

/** @param {Record<string, string>} labels */
export const labelBadges = (labels) => Object.entries(labels).map(([name, value]) => badge(`${name}: ${value}`));

/** @param {ListedJob[]} jobs */
export function jobsTable(jobs) {
  /** @param {ListedJob} job */
  const cell = (job) => [
    h("a", { className: "opens", href: viewAddress(pathOf("jobs", job.id)) }, job.job_id ?? "A job without a name"),
    h("p", "message muted", job.message ?? job.title),
    byline(
      job.outcome !== "failed" && OUTCOMES[job.outcome].word,
      job.culprit && culpritText(job.culprit),
      ACTIONS[job.action],
      ...labelBadges(job.labels),
    ),
  ];
  return table(
    [
      { name: "Job", cell },
      { name: "Sent", className: "number time", cell: (job) => timeAgo(job.at) },
    ],
    jobs,
  );
}

/**
 * @param {Replies["jobs"]} page
 * @param {import("./pager.js").Pager} pager
 * @param {number} [total]
 */
export function jobsPage({ jobs, next }, pager, total) {
  const aside = total ? `${count(total)}, the newest first` : "the newest first";
  return [panel("Jobs", aside, jobsTable(jobs)), pager.links(jobs.length, next, total)];
}

export function noKeptJobs() {
  const why = [
    "Try a longer period, or fewer filters. A job is kept only if it is shared from its diagnosis, or sent with ",
    h("code", {}, "precedent classify --keep"),
    ".",
  ];
  return h("div", "panel", emptyState("No kept job matches", why));
}
