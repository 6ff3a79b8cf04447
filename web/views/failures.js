/* #/failures: the operator's home. What our own jobs hit, on which hosts, and which jobs. */
import { failureCounts } from "../components/failure-counts.js";
import { JobFilters } from "../components/job-filters.js";
import { errorsPanel, hostsPanel, isNew, jobsTable, MAX_ROWS, noKeptJobs } from "../components/kept.js";
import { heading, panel, tiles } from "../components/parts.js";
import { emptyState } from "../components/states.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, percent } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { sum } from "../lib/rows.js";

const LATEST_JOBS = 6;

/**
 * @param {FailureRow[]} counts
 * @param {Replies["stats/errors"]} errors
 * @param {Replies["stats/hosts"]} hosts
 */
function totals(counts, errors, hosts) {
  const total = sum(counts, (row) => row.count);
  const known = total - sum(counts, (row) => row.without_precedent);
  /** @type {(number: number, reply: {truncated: boolean}) => string} */
  const atLeast = (number, { truncated }) => count(number) + (truncated ? "+" : "");
  const keptCount = sum(errors.rows, (row) => row.jobs);
  return tiles([
    ["Failures", count(total), `${atLeast(keptCount, errors)} kept with their error`],
    [
      "Distinct errors kept",
      atLeast(errors.rows.length, errors),
      `${count(errors.rows.filter(isNew).length)} new since yesterday`,
    ],
    [
      "Hosts blamed",
      atLeast(hosts.rows.length, hosts),
      `${count(hosts.rows.filter((row) => row.check_node).length)} to check`,
    ],
    ["Resolved before", percent(known / total), `${count(known)} of ${count(total)}`],
  ]);
}

function noFailures() {
  const here = h("a", { href: viewAddress("") }, "diagnose here");
  const why = ["Each log that a job sends to this service, or that you ", here, ", is counted. The samples are not."];
  return h("div", "panel", emptyState("No failures match", why));
}

/**
 * @param {JobFilters} filters
 * @param {AbortSignal} signal
 */
async function overview(filters, signal) {
  const filter = filters.common();
  const [counts, errors, hosts, { jobs }] = await Promise.all([
    failureCounts(filters, signal),
    get("stats/errors", { ...filter, limit: MAX_ROWS }, signal),
    get("stats/hosts", { ...filter, limit: MAX_ROWS }, signal),
    get("jobs", { ...filter, limit: LATEST_JOBS }, signal),
  ]);
  if (!counts.rows.length && !jobs.length) return noFailures();
  const kept = [
    errors.rows.length > 0 && errorsPanel(errors, filters),
    h(
      "div",
      "columns",
      hostsPanel(hosts, (host) => filters.addressOf(pathOf("hosts", host))),
      panel("Latest jobs", h("a", { href: filters.addressOf("jobs") }, "All jobs"), jobsTable(jobs)),
    ),
  ];
  return [totals(counts.rows, errors, hosts), jobs.length ? kept : noKeptJobs(), counts.panels];
}

/** @type {View} */
export async function failuresView({ query, signal }) {
  const filters = new JobFilters("failures", query);
  return {
    title: "Failures",
    content: h(
      "div",
      "stack",
      heading("Our failures", "Every failure that is diagnosed is counted. Those whose jobs were kept can be opened."),
      await Promise.all([filters.controls(signal), overview(filters, signal)]),
    ),
  };
}
