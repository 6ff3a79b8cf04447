/* Why something failed, in the words of the page. The service's own `detail` is written for a
 * programmer: of that, only a first sentence that names a cause which the page cannot know is shown. */
import { bytes, inWords } from "./format.js";
import { apiKey } from "./key.js";

export class Problem extends Error {
  /**
   * @param {string} code the service's, or one of the page's own in EXPLANATIONS
   * @param {string} [detail]
   */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}

/**
 * @typedef {object} Explanation
 * @property {string} title
 * @property {string} text
 * @property {"retry" | "key"} [remedy] what could help, other than asking for something else
 */

/** @param {string} detail */
function causeIn(detail) {
  return detail
    .split(/(?<=\.) (?=[A-Z`/])/)[0]
    .replace(/^The (body|paste)\b/, "What you sent")
    .replace(/(\d+) bytes/, (_, size) => bytes(Number(size)))
    .replace(/^`([\w.]+)`/, (_, name) => `“${inWords(name)}”`)
    .replace(/the (\w+) that \/\w+ lists/, "the known $1")
    .replaceAll("`", "")
    .replace(/(?<!\.)$/, ".");
}

/** @param {string} detail */
const unreadableBody = (detail) => ({ title: "That cannot be read", text: causeIn(detail) });

/** @type {Record<string, (detail: string) => Explanation>} */
const EXPLANATIONS = {
  database_unavailable: () => ({
    title: "The database is out of reach",
    text: "Diagnosis and search work meanwhile.",
    remedy: "retry",
  }),
  empty_paste: () => ({
    title: "There is nothing to diagnose",
    text: "Paste a traceback, add a log that has some text, or give an exit code.",
  }),
  forbidden: () => ({
    title: "That is not allowed",
    text: "It needs an editor's key. If you have entered one, a proxy may be hiding this page's address from the service.",
    remedy: "key",
  }),
  invalid_body: unreadableBody,
  invalid_option: (detail) => ({
    title: "A value is not valid",
    text: detail.startsWith("`cursor`") ? "This page of the list does not exist." : causeIn(detail),
  }),
  not_a_log: unreadableBody,
  not_found: () => ({ title: "Not found", text: "The address may be cut short, or what it names is gone." }),
  not_ready: () => ({ title: "The service is not ready", text: "It is starting or stopping.", remedy: "retry" }),
  overloaded: () => ({ title: "The service is busy", text: "Give it a moment.", remedy: "retry" }),
  too_large: (detail) => ({
    title: "That is too large",
    text: `${causeIn(detail)} Send fewer files, or the end of each log.`,
  }),
  unauthorized: () => ({
    title: apiKey() ? "The service refused this key" : "This needs a key",
    text: "The service's operator can give you one.",
    remedy: "key",
  }),
  unsupported_encoding: unreadableBody,

  /* The page's own. Their details are already in its words. */
  job_gone: () => ({ title: "This job is not kept", text: "It has expired or was deleted, or its link is cut short." }),
  refused: (text) => ({ title: "That could not be done", text }),
  unreachable: (text) => ({ title: "The service did not answer", text, remedy: "retry" }),
  unreadable: (text) => ({ title: "A file cannot be read", text }),
};

/**
 * @param {unknown} error
 * @returns {Explanation}
 */
export function explain(error) {
  if (error instanceof Problem && Object.hasOwn(EXPLANATIONS, error.code))
    return EXPLANATIONS[error.code](error.message);
  if (!(error instanceof Problem)) reportError(error);
  const witness = error instanceof Problem ? "service's log" : "browser's console";
  return { title: "Something went wrong", text: `The ${witness} has the reason.`, remedy: "retry" };
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const hasCode = (error, code) => error instanceof Problem && error.code === code;
