/* #/errors/KEY: one error across the kept jobs: how often, since when, where, and what to do about it. */
import { JobFilters } from "../components/job-filters.js";
import { errorBadges, hostsPanel, jobsPage, MAX_ROWS, noKeptJobs } from "../components/kept.js";
import { noteCard, writeNoteButton } from "../components/notes.js";
import { Pager } from "../components/pager.js";
import { crumb, heading, panel, tiles, withSide } from "../components/parts.js";
import { precedents } from "../components/precedents.js";
import { adviceList } from "../components/prose.js";
import { timelinePanel } from "../components/timeline.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ago, count, moment } from "../lib/format.js";
import { kindLink, pathOf, viewAddress } from "../lib/links.js";
import { keptReport } from "../lib/reports.js";
import { refresh } from "../lib/router.js";

const DAY_MS = 86_400_000;

/**
 * @param {ErrorRow} row
 * @param {string} since the first day of its trend
 */
function trendPanel({ trend }, since) {
  const points = trend.map((value, day) => ({
    time: new Date(Date.parse(since) + day * DAY_MS).toISOString(),
    group: "Jobs",
    value,
  }));
  return timelinePanel({ title: `The last ${trend.length} days`, noun: "job", points, interval: "day" });
}

/**
 * @param {ErrorRow} row
 * @param {JobReport} latest
 */
function errorHeading(row, latest) {
  return h(
    "section",
    "panel summary",
    h("h1", {}, latest.diagnosis.title),
    h("pre", "cause-message", row.message),
    h(
      "div",
      "row spread",
      h("div", "row", kindLink(row.kind), errorBadges(row)),
      h(
        "div",
        "row",
        writeNoteButton(latest.noteStart, refresh),
        h(
          "a",
          { className: "button small primary", href: viewAddress(pathOf("jobs", row.last_job)) },
          "Open the latest job",
        ),
      ),
    ),
  );
}

/** @type {View} */
export async function errorView({ parts: [key], query, signal }) {
  const path = pathOf("errors", key);
  const filters = new JobFilters(path, query);
  const pager = new Pager(path, query);
  const filter = { ...filters.kept(), error_key: key };
  const [controls, errors, hosts, page] = await Promise.all([
    filters.controls(signal),
    get("stats/errors", filter, signal),
    get("stats/hosts", { ...filter, limit: MAX_ROWS }, signal),
    get("jobs", { ...filter, ...pager.options }, signal),
  ]);
  const way = [crumb("failures", "Failures"), " / Error"];
  const [row] = errors.rows;
  if (!row)
    return { title: "Error", content: h("div", "stack", heading("An error", null, way), controls, noKeptJobs()) };

  const latest = await keptReport(row.last_job, signal);
  const { notes, advice, title } = latest.diagnosis;
  return {
    title,
    content: h(
      "div",
      "stack",
      h("p", "eyebrow input-bar", way),
      errorHeading(row, latest),
      controls,
      tiles([
        ["Jobs", count(row.jobs)],
        ["Hosts blamed", count(hosts.rows.length)],
        ["First seen", ago(row.first_seen), moment(row.first_seen) ?? ""],
        ["Last seen", ago(row.last_seen), moment(row.last_seen) ?? ""],
      ]),
      withSide(
        [
          notes.map((note) => noteCard(note, refresh)),
          advice.length > 0 && panel("What to do", null, adviceList(advice)),
        ],
        [
          trendPanel(row, errors.trend_since),
          hosts.rows.length > 0 && hostsPanel(hosts, (host) => filters.addressOf(path, { host })),
          jobsPage(page, pager, row.jobs),
        ],
        precedents(latest),
      ),
    ),
  };
}
