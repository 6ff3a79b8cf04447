/* #/jobs/ID: a kept job's diagnosis, with today's threads and notes. This is the link that is shared. */
import { button } from "../components/buttons.js";
import { diagnosisContent } from "../components/diagnosis.js";
import { openForm } from "../components/dialog.js";
import { markdownButton, showLink } from "../components/hand-on.js";
import { labelBadges } from "../components/kept.js";
import { byline, crumb } from "../components/parts.js";
import { deleteJob } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { counted, moment } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { hasCode, Problem } from "../lib/problems.js";
import { keptReport } from "../lib/reports.js";
import { navigate, refresh } from "../lib/router.js";

/** @param {string} id */
function askToDelete(id) {
  openForm({
    title: "Delete this job?",
    content: h("p", {}, "Its diagnosis and its lines will be erased, and its link will stop working. Notes stay."),
    action: "Delete",
    work: () => deleteJob(id),
    onDone: () => navigate(viewAddress("jobs")),
  });
}

/** @param {KeptJob} job */
function origin({ job_id: name, at, reports, labels, error_key: key, culprit }) {
  return byline(
    [crumb("failures", "Failures"), " / ", h("strong", {}, name ?? "A job without a name")],
    moment(at),
    reports > 1 && `from ${counted(reports, "report")}`,
    ...labelBadges(labels),
    key && h("a", { href: viewAddress(pathOf("errors", key)) }, "Jobs with this error"),
    culprit?.host && h("a", { href: viewAddress(pathOf("hosts", culprit.host)) }, `Jobs that blame ${culprit.host}`),
  );
}

/** @type {View} */
export async function jobView({ parts: [id], signal }) {
  const report = await keptReport(id, signal).catch((error) => {
    throw hasCode(error, "not_found") ? new Problem("job_gone") : error;
  });
  const job = report.diagnosis;
  const { content, onShown } = diagnosisContent(report, refresh);
  const bar = h(
    "div",
    "row input-bar",
    origin(job),
    button("Delete", () => askToDelete(id), "small"),
    markdownButton(report),
    button([icon("link"), "Link"], () => showLink(job.job), "small"),
  );
  return {
    title: [job.job_id, job.title].filter(Boolean).join(": "),
    content: h("div", "stack", bar, content),
    onShown,
  };
}
