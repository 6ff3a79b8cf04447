/* Handing a diagnosis to a colleague: as Markdown, or as the link of a kept job. */
import { h, icon } from "../lib/dom.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { Problem } from "../lib/problems.js";
import { button, reportingButton } from "./buttons.js";
import { openDialog, openForm } from "./dialog.js";
import { codeBlock } from "./prose.js";

/**
 * A browser lets a page copy only over HTTPS, and only just after a click. Otherwise the text is
 * shown, with a button of its own.
 * @param {JobReport} report
 */
export function markdownButton(report) {
  const copy = async () => {
    const markdown = await report.markdown();
    try {
      await navigator.clipboard.writeText(markdown);
    } catch {
      openDialog("The report as Markdown", h("div", "to-copy", codeBlock(markdown)));
      return false;
    }
  };
  return reportingButton([icon("copy"), "Copy as Markdown"], "Copied", copy, "small");
}

/**
 * Unless its operator has told it, the service guesses its address from the request, and behind a
 * proxy it misses the scheme and the path. This page knows those.
 * @param {JobLink} job
 */
function addressOf({ id, url }) {
  const isGuess = [location.hostname, "127.0.0.1", "localhost"].includes(new URL(url, location.href).hostname);
  return isGuess ? new URL(viewAddress(pathOf("jobs", id)), location.href).href : url;
}

/** @param {JobLink} job */
export function showLink(job) {
  const { dialog } = openDialog("The link to this job", [
    h("div", "to-copy", codeBlock(addressOf(job))),
    h("p", "muted", "It works for anybody who may use this service, until the job expires or is deleted."),
    h(
      "p",
      {},
      h("a", { href: viewAddress(pathOf("jobs", job.id)), onclick: () => dialog.close() }, "See what they will see"),
    ),
  ]);
}

const whatIsStored = () => [
  h("p", {}, "To give you a link, this service has to keep the job. It will store:"),
  h(
    "ul",
    "points",
    h("li", {}, "the diagnosis, with its errors' messages and the names of files and hosts;"),
    h("li", {}, "up to 64 KiB of the lines around those errors, and not the rest of the logs."),
  ),
  h("p", {}, "Tokens, keys and passwords are masked where they can be recognised. Paths and data are not."),
  h(
    "p",
    {},
    "Anybody who may use this service can find the job under Failures, until it expires: in 30 days, unless the operator has chosen otherwise.",
  ),
];

/**
 * @param {JobReport} report which gains its `job`
 * @param {string} jobId
 * @param {() => void} onKept
 */
export function shareButton(report, jobId, onKept) {
  const { diagnosis } = report;
  const keep = async () => {
    const { job, job_error: reason } = await report.ask({ keep: true, record: true, job_id: jobId, limit: 0 });
    if (!job) throw new Problem("refused", `The job was not kept. ${reason?.split(/[.:] /)[0]}.`);
    onKept();
    return (diagnosis.job = job);
  };
  const share = () => {
    if (diagnosis.job) showLink(diagnosis.job);
    else
      openForm({
        title: "Share this diagnosis?",
        content: whatIsStored(),
        action: "Keep it and get the link",
        work: keep,
        onDone: showLink,
      });
  };
  return button([icon("link"), "Share"], share, "small");
}
