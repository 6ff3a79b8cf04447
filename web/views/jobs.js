/* #/jobs: the kept jobs, the newest first. */
import { JobFilters } from "../components/job-filters.js";
import { jobsPage, noKeptJobs } from "../components/kept.js";
import { Pager } from "../components/pager.js";
import { crumb, heading } from "../components/parts.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ACTION_CHOICES } from "../lib/format.js";

/** @type {View} */
export async function jobsView({ query, signal }) {
  const filters = new JobFilters("jobs", query);
  const pager = new Pager("jobs", query);
  const [controls, page] = await Promise.all([
    filters.controls(signal, [
      filters.select("action", "Action", [["", "Any action"], ...ACTION_CHOICES]),
      filters.text("job_id", "Job", { placeholder: "its whole id" }),
    ]),
    get("jobs", { ...filters.kept(), ...pager.options }, signal),
  ]);
  return {
    title: "Jobs",
    content: h(
      "div",
      "stack",
      heading("Kept jobs", null, crumb("failures", "Failures")),
      controls,
      page.jobs.length ? jobsPage(page, pager) : noKeptJobs(),
    ),
  };
}
