/* One job of the reader's: the form while it is being put together, and then its diagnosis. */
import { fill, h, icon } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { hasCode } from "../lib/problems.js";
import { SAMPLES } from "../lib/samples.js";
import { ownReport } from "../lib/reports.js";
import { button } from "./buttons.js";
import { Composer, newJobId } from "./composer.js";
import { diagnosisContent } from "./diagnosis.js";
import { markdownButton, shareButton } from "./hand-on.js";
import { errorState, loadingState } from "./states.js";

/**
 * @param {Composer} composer
 * @param {HTMLElement} status
 */
function form(composer, status) {
  return h(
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
    h(
      "p",
      "privacy",
      "Logs go to this service alone. It counts the kind of error, and keeps no text unless you share it.",
    ),
  );
}

export class Draft {
  #status = h("div");
  #asking;
  #answered = h("div", { className: "stack", hidden: true });
  #underWay = new AbortController();
  /** What to do when it comes into the document. */
  #onShown = () => this.composer.focus();
  #actions;

  /**
   * @param {{onEdit: () => void, onNew: () => void}} actions
   * @param {Sample} [sample] is diagnosed at once
   */
  constructor(actions, sample) {
    this.#actions = actions;
    this.composer = new Composer(() => this.#diagnose(), sample);
    this.#asking = form(this.composer, this.#status);
    this.content = [this.#asking, this.#answered];
    if (sample) this.#onShown = () => void this.#diagnose();
  }

  onShown() {
    this.#onShown();
  }

  isAnswered() {
    return !this.#answered.hidden;
  }

  /** Returns to the form, as it was left. */
  edit() {
    this.#underWay.abort();
    this.#showForm(null);
    this.#actions.onEdit();
    this.composer.focus();
  }

  /** @param {Child} status */
  #showForm(status) {
    [this.#asking.hidden, this.#answered.hidden] = [false, true];
    this.#onShown = () => this.composer.focus();
    fill(this.#status, status);
    if (status) this.#status.scrollIntoView({ block: "nearest" });
  }

  /** @param {JobLink | null} [link] of this very job, if it was shared */
  async #diagnose(link = null) {
    const job = this.composer.job();
    this.#underWay.abort();
    const { signal } = (this.#underWay = new AbortController());
    const cancel = button("Cancel", () => this.edit());
    this.#showForm(loadingState(`Reading ${job.description}…`, cancel));
    try {
      const report = await ownReport(job, this.composer.jobId, signal);
      signal.throwIfAborted();
      report.diagnosis.job = link;
      this.#showReport(job, report);
    } catch (error) {
      if (signal.aborted) return;
      const retry = () => void this.#diagnose(link);
      this.#showForm(h("div", "panel", errorState(error, retry)));
      if (hasCode(error, "unauthorized")) this.#onShown = retry; // a new key shows the view anew
    }
  }

  /**
   * @param {Job} job
   * @param {JobReport} report
   */
  #showReport(job, report) {
    const { content, onShown } = diagnosisContent(report, () => void this.#diagnose(report.diagnosis.job));
    const took = h("span", "muted", ` · diagnosed in ${duration(report.diagnosis.took_ms / 1000)}`);
    const bar = h(
      "div",
      "row input-bar",
      h("p", {}, icon("file"), " ", job.description, took),
      button("Edit", () => this.edit(), "small"),
      markdownButton(report),
      shareButton(report, this.composer.jobId ?? newJobId(), () => (this.composer.jobId = null)),
      button("New diagnosis", this.#actions.onNew, "small primary"),
    );
    fill(this.#status);
    fill(this.#answered, bar, content);
    [this.#asking.hidden, this.#answered.hidden] = [true, false];
    this.#onShown = onShown;
    if (!this.#answered.isConnected) return;
    scrollTo(0, 0);
    this.#answered.querySelector("h1")?.focus();
  }
}
