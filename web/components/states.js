/* What a view shows in place of its content: nothing yet, nothing at all, or a failure. */
import { Problem } from "../lib/api.js";
import { button } from "./buttons.js";
import { h, icon } from "../lib/dom.js";
import { apiKey, askForKey } from "./key.js";

/** @type {Record<string, string>} */
const TITLES = {
  database_unavailable: "The database is out of reach",
  empty_paste: "There is nothing to diagnose",
  invalid_option: "An option is not valid",
  not_found: "Not found",
  not_ready: "The service is not ready",
  overloaded: "The service is busy",
  too_large: "That is too large",
  unreachable: "The service did not answer",
  unreadable: "A file cannot be read",
};
const LASTING_CODES = ["empty_paste", "invalid_option", "not_found", "too_large", "unreadable"];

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

function keyState() {
  return h(
    "div",
    { className: "state", role: "alert" },
    icon("key"),
    h("h3", {}, apiKey() ? "The service refused this key" : "This service needs a key"),
    h("p", {}, "Its operator can give you one."),
    button("Enter the API key", askForKey, "primary"),
  );
}

/**
 * @param {unknown} error
 * @param {() => void} retry offered where it could help
 * @param {Child} [otherwise] offered where it could not
 */
export function errorState(error, retry, otherwise) {
  const { code, message } = error instanceof Problem ? error : new Problem("", String(error));
  if (code === "unauthorized") return keyState();
  return h(
    "div",
    { className: "state failed", role: "alert" },
    icon("alert"),
    h("h3", {}, TITLES[code] ?? "Something went wrong"),
    h("p", {}, message),
    LASTING_CODES.includes(code) ? otherwise : button("Try again", retry),
  );
}
