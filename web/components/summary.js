/* The top of a diagnosis: how the job ended, where the trouble began, and with what error. */
import { h } from "../lib/dom.js";
import { ACTIONS, culpritText, errorText, inWords, OUTCOMES } from "../lib/format.js";
import { kindLink } from "../lib/links.js";
import { lineLink } from "./chain.js";
import { badge, byline } from "./parts.js";

/** @import { MarkedLog } from "./marked-log.js" */

/** Unlike a word, a host's name keeps its case. */
const FIRST_OF_A_WORD = /^[a-z](?=[a-z]* )/;

/** @param {Frame} frame */
function frameText(frame) {
  const place = [frame.file, frame.line].filter(Boolean).join(":");
  return h("code", {}, [place, frame.function].filter(Boolean).join(" in "));
}

/**
 * @param {Diagnosis} diagnosis
 * @param {Cause} cause
 * @param {MarkedLog} log
 */
function whereabouts({ errors, culprit }, { frame, raised_at: raisedAt, process, input_file, input_line }, log) {
  const isElsewhere = raisedAt && JSON.stringify(raisedAt) !== JSON.stringify(frame);
  const listed = errors.find((error) => error.input_file === input_file && error.input_line === input_line);
  const link = listed && lineLink(listed, log);
  return byline(
    link && ["Printed at ", link],
    frame && ["In your code at ", frameText(frame)],
    isElsewhere && ["Raised at ", frameText(raisedAt)],
    ...Object.entries(process ?? {})
      .filter(([name, value]) => culprit?.[/** @type {"rank" | "host"} */ (name)] !== value)
      .map(([name, value]) => `${name} ${value}`),
  );
}

/** @param {Culprit} culprit */
function culpritBox(culprit) {
  const others = culprit.other_ranks;
  return h(
    "div",
    "culprit-box",
    h(
      "h2",
      {},
      "It began with ",
      culpritText(culprit),
      others.length > 0 && `, and with rank${others.length > 1 ? "s" : ""} ${others.join(", ")}`,
    ),
    h(
      "ul",
      {},
      culprit.evidence.map((line) =>
        h(
          "li",
          {},
          line.replace(FIRST_OF_A_WORD, (letter) => letter.toUpperCase()),
        ),
      ),
    ),
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @param {MarkedLog} log
 */
export function summaryPanel(diagnosis, log) {
  const { error, confidence, culprit, outcome } = diagnosis;
  const action = ACTIONS[diagnosis.action];
  return h(
    "section",
    "panel summary",
    h(
      "div",
      "row spread",
      h("p", `outcome ${outcome}`, OUTCOMES[outcome].sentence),
      h(
        "div",
        "row",
        action && badge(diagnosis.action_from === "note" ? `${action}, by our note` : action, "accent"),
        badge(`${inWords(confidence)} confidence`, confidence === "high" ? "good" : "warn"),
      ),
    ),
    h("h1", { tabIndex: -1 }, diagnosis.title),
    culprit && culpritBox(culprit),
    error && [
      h("pre", "cause-message", errorText(error)),
      whereabouts(diagnosis, error, log),
      !diagnosis.cause_in_paste && h("p", "callout warn", "This is only a symptom: the cause is not in these logs."),
    ],
    diagnosis.kind !== "none" &&
      byline(["Kind ", kindLink(diagnosis.kind)], error && ["Fingerprint ", h("code", {}, diagnosis.fingerprint)]),
  );
}
