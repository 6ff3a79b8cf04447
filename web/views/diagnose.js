/* #/: from a failure to its diagnosis; `sample` diagnoses one of the samples.
 *
 * A log is never put in the address or in storage. This view keeps its elements while the reader
 * looks at another, so Back returns to the same diagnosis. */
import { classify } from "../lib/api.js";
import { Problem } from "../lib/problems.js";
import { button } from "../components/buttons.js";
import { Composer } from "../components/composer.js";
import { fill, h, icon } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { unpacked } from "../lib/log-files.js";
import { MarkedLog } from "../components/marked-log.js";
import { SAMPLES } from "../lib/samples.js";
import { errorState, loadingState } from "../components/states.js";
import { diagnosisContent } from "../components/diagnosis.js";

const composer = new Composer(() => diagnose());
const status = h("div");
const asking = h(
  "div",
  "stack narrow",
  h(
    "header",
    "hero",
    h("h1", {}, "Has someone hit this error before?"),
    h("p", {}, "Paste a PyTorch or CUDA failure. See its root cause, and the threads where it was solved."),
  ),
  composer.element,
  h(
    "div",
    "row samples",
    "Try a sample:",
    SAMPLES.map(({ id, name }) => h("a", { className: "button small", href: viewAddress("", { sample: id }) }, name)),
  ),
  status,
  h("p", "privacy", "Logs go to this service alone, which counts the kind of error and keeps none of the text."),
);
const answered = h("div", { className: "stack", hidden: true });

let underWay = new AbortController();
let shownSample = "";
let lacksKey = false;
let log = new MarkedLog([]);

/** Returns to the form, as it was left. */
function edit() {
  underWay.abort();
  shownSample = "";
  lacksKey = false;
  if (asking.isConnected) history.replaceState(history.state, "", viewAddress(""));
  fill(status);
  [asking.hidden, answered.hidden] = [false, true];
  composer.focus();
}

function startOver() {
  composer.reset();
  edit();
}

/** @param {Diagnosis} diagnosis */
function inputBar(diagnosis) {
  return h(
    "div",
    "row input-bar",
    icon("file"),
    h("p", {}, composer.description(), h("span", "muted", ` · diagnosed in ${duration(diagnosis.took_ms / 1000)}`)),
    button("Edit", edit, "small"),
    button("New diagnosis", startOver, "small primary"),
  );
}

/** @param {Child} state */
function showStatus(state) {
  [asking.hidden, answered.hidden] = [false, true];
  fill(status, state);
  status.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Diagnosis} diagnosis
 * @param {boolean} resolvedOnly
 */
function showDiagnosis(diagnosis, resolvedOnly) {
  log = new MarkedLog(diagnosis.errors);
  fill(status);
  fill(answered, inputBar(diagnosis), diagnosisContent(diagnosis, log, resolvedOnly ? () => diagnose(false) : null));
  [asking.hidden, answered.hidden] = [true, false];
  if (!answered.isConnected) return;
  scrollTo(0, 0);
  answered.querySelector("h1")?.focus();
}

async function diagnose(resolvedOnly = true) {
  underWay.abort();
  const { signal } = (underWay = new AbortController());
  lacksKey = false;
  showStatus(loadingState(`Reading ${composer.description()}…`, button("Cancel", edit)));
  try {
    const job = composer.job();
    if (!job.logs.length && !job.exitCode)
      throw new Problem("empty_paste", "Paste a traceback, add a log file, or give an exit code.");
    job.logs = await Promise.all(job.logs.map(unpacked));
    const diagnosis = await classify(job, resolvedOnly, signal);
    if (diagnosis.kind !== "none") composer.markAsCounted();
    showDiagnosis(diagnosis, resolvedOnly);
    await log.load(job.logs, signal);
  } catch (error) {
    if (signal.aborted) return;
    lacksKey = error instanceof Problem && error.code === "unauthorized";
    const retry = () => diagnose(resolvedOnly);
    showStatus(h("div", "panel", errorState(error, retry)));
  }
}

/** Takes the files that are dropped anywhere on the page, where the browser would leave to show them. */
export function receiveDrops() {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (asking.hidden) composer.reset();
    edit();
    composer.addFiles([...(event.dataTransfer?.files ?? [])]);
    if (!asking.isConnected) location.hash = viewAddress("");
  });
}

/** @type {View} */
export async function diagnoseView({ query }) {
  const sample = SAMPLES.find(({ id }) => id === query.sample);
  const onShown = () => {
    if (sample && sample.id !== shownSample) {
      shownSample = sample.id;
      composer.reset(sample.log);
      diagnose();
    } else if (!sample && shownSample) {
      startOver();
    } else if (lacksKey) {
      diagnose();
    } else if (asking.hidden) {
      log.centreCause();
    } else {
      composer.focus();
    }
  };
  return { title: "Diagnose", content: [asking, answered], onShown };
}
