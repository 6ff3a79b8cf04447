/* #/hosts/NAME: the errors and the jobs whose trouble began on one host. */
import { JobFilters } from "../components/job-filters.js";
import { errorsPanel, jobsPage, MAX_ROWS, noKeptJobs } from "../components/kept.js";
import { Pager } from "../components/pager.js";
import { crumb, heading, tiles } from "../components/parts.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ago, count, moment } from "../lib/format.js";
import { pathOf } from "../lib/links.js";

/** @type {View} */
export async function hostView({ parts: [host], query, signal }) {
  const path = pathOf("hosts", host);
  const pager = new Pager(path, query);
  const onHost = new JobFilters(path, { ...query, host });
  const filter = onHost.kept();
  const [controls, hosts, errors, page] = await Promise.all([
    new JobFilters(path, query).controls(signal),
    get("stats/hosts", filter, signal),
    get("stats/errors", { ...filter, limit: MAX_ROWS }, signal),
    get("jobs", { ...filter, ...pager.options }, signal),
  ]);
  const [row] = hosts.rows;
  const figures = row && [
    tiles([
      ["Jobs", count(row.jobs)],
      ["Said to check the node", count(row.check_node), `of ${count(row.jobs)}`],
      ["Distinct errors", count(errors.rows.length)],
      ["Last seen", ago(row.last_seen), moment(row.last_seen) ?? ""],
    ]),
    errors.rows.length > 0 && errorsPanel(errors, onHost),
    jobsPage(page, pager, row.jobs),
  ];
  return {
    title: host,
    content: h(
      "div",
      "stack",
      heading(host, "The kept jobs whose trouble began on this host.", [crumb("failures", "Failures"), " / Host"]),
      controls,
      figures || noKeptJobs(),
    ),
  };
}
