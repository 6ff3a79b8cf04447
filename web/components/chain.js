/* Every error of a job, each with the way to its lines. Those that did not end it are folded away. */
import { fill, h } from "../lib/dom.js";
import { causesFirst, count, counted, errorText, isSetAside, ranksText, roleOf } from "../lib/format.js";
import { kindLink } from "../lib/links.js";
import { button, oneAtATime } from "./buttons.js";
import { byline, panel } from "./parts.js";

/** @import { MarkedLog } from "./marked-log.js" */

/**
 * @param {ListedError} error
 * @param {MarkedLog} log
 */
export function lineLink(error, log) {
  if (error.input_line === null) return null;
  const file = log.fileName(error.input_file);
  return button([`line ${count(error.input_line)}`, file && ` of ${file}`], () => log.reveal(error), "link");
}

/**
 * Each press shows the next appearance, and after the last the first again.
 * @param {ListedError} error
 * @param {MarkedLog} log
 */
function appearancesButton(error, log) {
  const times = `${count(error.count)} times`;
  const element = h(
    "button",
    { type: "button", className: "button link", title: "Show the next", ariaLive: "polite" },
    times,
  );
  let others = log.otherAppearances(error);
  let shown = 1;
  element.onclick = oneAtATime(element, async () => {
    const place = (shown < error.count && (await others.next()).value) || undefined;
    await log.show(error, place);
    if (place) return fill(element, `${count(++shown)} of ${count(error.count)}, next`);
    fill(element, times, shown < error.count && `, ${count(shown)} found`);
    [others, shown] = [log.otherAppearances(error), 1];
  });
  return element;
}

/**
 * @param {ListedError[]} errors
 * @param {MarkedLog} log
 */
function errorList(errors, log) {
  return h(
    "ol",
    "chain",
    errors.map((error) =>
      h(
        "li",
        error.role,
        byline(
          h("strong", {}, roleOf(error)),
          kindLink(error.kind),
          error.test && h("code", {}, error.test),
          error.ranks && ranksText(error.ranks),
          lineLink(error, log),
          error.count > 1 && error.input_line !== null && appearancesButton(error, log),
        ),
        h("p", "message", errorText(error)),
      ),
    ),
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @param {MarkedLog} log
 */
export function chainPanel({ errors, errors_omitted: omitted }, log) {
  if (errors.every((error) => error.role === "cause" && error.count === 1) && errors.length < 2) return null;
  const fatal = causesFirst(errors.filter((error) => !isSetAside(error)));
  /** @type {(fate: ListedError["fate"], noun: string, ending: string) => Child} */
  const folded = (fate, noun, ending) => {
    const some = errors.filter((error) => error.fate === fate);
    return (
      some.length > 0 &&
      h("details", "folded", h("summary", {}, counted(some.length, noun), ending), errorList(some, log))
    );
  };
  return panel(
    fatal.length ? "Chain of errors" : "Errors that did not end it",
    omitted > 0 && `and ${count(omitted)} more, not listed`,
    fatal.length > 0 && errorList(fatal, log),
    folded("survived", "error", " that the job survived"),
    folded("earlier_run", "error", " from an earlier run"),
  );
}
