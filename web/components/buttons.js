/* Buttons, and those that copy and download. */
import { byId, fill, h, icon } from "../lib/dom.js";
import { explain, Problem } from "../lib/problems.js";

const FEEDBACK_MS = 2500;

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [variant]
 */
export function button(label, onclick, variant = "") {
  return h("button", { type: "button", className: `button ${variant}`, onclick }, label);
}

/** @param {string} variant */
export const keyButton = (variant) => button("Enter the API key", () => byId("key-button").click(), variant);

/**
 * Wraps a control's work so that a second press does nothing while the first is under way. A
 * disabled control would lose the focus.
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 */
export function oneAtATime(control, work) {
  return async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    await work().finally(() => (control.ariaDisabled = null));
  };
}

/**
 * A button that says for a moment how its work went.
 * @param {Child} label
 * @param {string | null} success null where that shows by itself
 * @param {() => Promise<boolean | void>} work false if its success shows by itself this time
 * @param {string} [variant]
 */
export function reportingButton(label, success, work, variant = "quiet small") {
  const element = h("button", { type: "button", className: `button ${variant}`, ariaLive: "polite" }, label);
  element.onclick = oneAtATime(element, async () => {
    try {
      if ((await work()) !== false && success) fill(element, icon("check"), success);
    } catch (error) {
      const { title, text } = explain(error);
      fill(element, icon("alert"), title);
      element.title = text;
    }
    setTimeout(() => fill(element, label), FEEDBACK_MS);
  });
  return element;
}

/**
 * Copies an element's text. Over plain HTTP, as on many an intranet, browsers give no clipboard
 * object and only the older command works.
 * @param {HTMLElement} source
 */
export function copyButton(source) {
  return reportingButton([icon("copy"), "Copy"], "Copied", async () => {
    const refusal = new Problem("refused", "The text is selected; copy it from the keyboard.");
    getSelection()?.selectAllChildren(source);
    if (isSecureContext)
      await navigator.clipboard.writeText(source.textContent ?? "").catch(() => Promise.reject(refusal));
    else if (!document.execCommand("copy")) throw refusal;
    getSelection()?.removeAllRanges();
  });
}

/**
 * @param {string} label
 * @param {string} fileName
 * @param {() => Blob | Promise<Blob>} content
 */
export function downloadButton(label, fileName, content) {
  return reportingButton([icon("download"), label], "Saved", async () => {
    const href = URL.createObjectURL(await content());
    h("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), FEEDBACK_MS);
  });
}
