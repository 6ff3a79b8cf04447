/* Buttons, and the two that copy and download. */
import { getFile } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";

const FEEDBACK_MS = 2500;

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [variant]
 */
export function button(label, onclick, variant = "") {
  return h("button", { type: "button", className: `button ${variant}`, onclick }, label);
}

/**
 * A small button that says for a moment how its work went.
 * @param {Child} label
 * @param {string} success
 * @param {() => Promise<void>} work
 */
function reportingButton(label, success, work) {
  const element = button(
    label,
    async () => {
      try {
        await work();
        fill(element, icon("check"), success);
      } catch (error) {
        fill(element, icon("alert"), "Failed");
        element.title = String(error);
      }
      setTimeout(() => fill(element, label), FEEDBACK_MS);
    },
    "quiet small",
  );
  element.ariaLive = "polite";
  return element;
}

/**
 * Copies an element's text. Over plain HTTP, as on many an intranet, browsers give no clipboard
 * object and only the older command works.
 * @param {HTMLElement} source
 */
export function copyButton(source) {
  return reportingButton([icon("copy"), "Copy"], "Copied", async () => {
    if (isSecureContext) return navigator.clipboard.writeText(source.textContent ?? "");
    getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) throw new Error("The text is selected; copy it from the keyboard.");
  });
}

/**
 * A plain link would not carry the API key.
 * @param {string} label
 * @param {string} fileName
 * @param {string} path
 * @param {Query} [query]
 */
export function downloadButton(label, fileName, path, query = {}) {
  return reportingButton([icon("download"), label], "Saved", async () => {
    const href = URL.createObjectURL(await getFile(path, query));
    h("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), FEEDBACK_MS);
  });
}

/**
 * @param {keyof Replies} path
 * @param {Query} query
 */
export function csvButton(path, query) {
  return downloadButton("CSV", `${path.replace("/", "-")}.csv`, path, { ...query, format: "csv" });
}
