/* A diagnosis, laid out: the cause, then what to do and who solved it, beside the evidence. */
import { button } from "./buttons.js";
import { h } from "../lib/dom.js";
import { factList } from "./facts.js";
import { ACTIONS, count, counted, errorText, inWords } from "../lib/format.js";
import { kindLink } from "../lib/links.js";
import { badge, byline, panel, sectionTitle } from "./parts.js";
import { adviceList } from "./prose.js";
import { emptyState } from "./states.js";
import { threadCards } from "./thread-card.js";

/** @import { MarkedLog } from "./marked-log.js" */

/** @param {Frame} frame */
function frameText(frame) {
  const place = [frame.file, frame.line].filter(Boolean).join(":");
  return h("code", {}, [place, frame.function].filter(Boolean).join(" in "));
}

/** @param {Cause} cause */
function whereabouts({ frame, raised_at: raisedAt, process }) {
  const isElsewhere = raisedAt && JSON.stringify(raisedAt) !== JSON.stringify(frame);
  return byline(
    frame && ["In your code at ", frameText(frame)],
    isElsewhere && ["Raised at ", frameText(raisedAt)],
    ...Object.entries(process ?? {}).map(([name, value]) => `${name} ${value}`),
  );
}

/** @param {Diagnosis} diagnosis */
function summary(diagnosis) {
  const { error, confidence } = diagnosis;
  const action = ACTIONS[diagnosis.action];
  return h(
    "section",
    "panel summary",
    h(
      "div",
      "row spread",
      h("h1", { tabIndex: -1 }, diagnosis.title),
      error &&
        h(
          "div",
          "row",
          action && badge(action, "accent"),
          badge(`${inWords(confidence)} confidence`, confidence === "high" ? "good" : "warn"),
        ),
    ),
    error && [
      h("pre", "cause-message", errorText(error)),
      whereabouts(error),
      !diagnosis.cause_in_paste && h("p", "callout warn", "This is only a symptom: the cause is not in what you sent."),
    ],
    diagnosis.kind !== "none" &&
      byline(["Kind ", kindLink(diagnosis.kind)], error && ["Fingerprint ", h("code", {}, diagnosis.fingerprint)]),
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @param {MarkedLog} log
 */
function chain({ errors, errors_omitted: omitted }, log) {
  return panel(
    "Chain of errors",
    omitted ? `and ${count(omitted)} more, not listed` : "in the order printed",
    h(
      "ol",
      "chain",
      errors.map((error) =>
        h(
          "li",
          error.role,
          byline(
            h("strong", {}, inWords(error.role)),
            kindLink(error.kind),
            error.count > 1 && `${count(error.count)} times`,
            error.input_line !== null && button(`line ${count(error.input_line)}`, () => log.reveal(error), "link"),
          ),
          h("p", "message", errorText(error)),
        ),
      ),
    ),
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @param {(() => void) | null} includeUnresolved null once they are included
 */
function precedents({ error, threads, unresolved_matches: unsolved }, includeUnresolved) {
  const isSolved = threads.some((thread) => thread.match === "same_error" && thread.answer);
  const title = isSolved ? "Solved before" : error ? "The nearest threads" : "Threads with these words";
  const offer =
    includeUnresolved &&
    unsolved > 0 &&
    button(`Include ${counted(unsolved, "unsolved thread")}`, includeUnresolved, "link");
  if (threads.length) return h("section", {}, sectionTitle(title, offer), threadCards(threads, { showsMatch: true }));
  return panel(
    "Threads",
    offer,
    error
      ? emptyState("No precedent", "No solved thread is about this error, or near enough to help.")
      : emptyState("Nothing similar", "If the job did fail, send the end of its log, or its exit code."),
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @param {MarkedLog} log
 * @param {(() => void) | null} includeUnresolved
 */
export function diagnosisContent(diagnosis, log, includeUnresolved) {
  const { advice, errors, facts } = diagnosis;
  const help = [
    advice.length > 0 && panel("What to do", null, adviceList(advice)),
    precedents(diagnosis, includeUnresolved),
  ];
  const evidence = [
    log.errors.length > 0 && log.element,
    (errors.length > 1 || errors[0]?.role === "warning") && chain(diagnosis, log),
    Object.keys(facts).length > 0 && panel("Facts", null, factList(facts)),
  ];
  const layout = evidence.some(Boolean) ? "columns findings" : "";
  return [summary(diagnosis), h("div", layout, h("div", "stack", help), h("div", "stack", evidence))];
}
