/* What a view shows in place of its content: nothing yet, nothing at all, or a failure. */
import { h, icon } from "../lib/dom.js";
import { explain, hasCode } from "../lib/problems.js";
import { button, keyButton } from "./buttons.js";

/**
 * @param {string} text
 * @param {Child} [action]
 */
export function loadingState(text, action) {
  return h("div", { className: "state", role: "status" }, h("span", "spinner"), h("p", {}, text), action);
}

/**
 * @param {string} title
 * @param {Child[]} explanation
 */
export function emptyState(title, ...explanation) {
  return h("div", "state", h("h3", {}, title), h("p", {}, explanation));
}

/**
 * @param {unknown} error
 * @param {() => void} retry offered where it could help
 * @param {Child} [otherwise] offered where it could not
 */
export function errorState(error, retry, otherwise) {
  const { title, text, remedy } = explain(error);
  return h(
    "div",
    { className: remedy === "key" ? "state" : "state failed", role: "alert" },
    icon(remedy === "key" ? "key" : "alert"),
    h("h3", {}, title),
    h("p", {}, text),
    remedy === "key" ? keyButton("primary") : remedy === "retry" ? button("Try again", retry) : otherwise,
  );
}

/**
 * A failure beside the control that met it, where the rest of the view still stands.
 * @param {unknown} error
 */
export function errorCallout(error) {
  const { title, text, remedy } = explain(error);
  return h(
    "p",
    { className: "callout bad", role: "alert" },
    !hasCode(error, "refused") && `${title}. `,
    text,
    remedy === "key" && [" ", keyButton("link")],
  );
}
