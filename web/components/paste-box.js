/* The text box for a paste. A text box takes seconds to lay out a long paste, so one line stands in
 * for each. Deleting or replacing that line does the same to the paste. */
import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";

const MAX_SHOWN_LENGTH = 200_000;
const STAND_IN = /\[Long paste \d+: [\d,]+ lines?\]/g;

/** @param {string} text */
export const lineCount = (text) => counted(text.trimEnd().split("\n").length, "line");

export class PasteBox {
  /** @type {Map<string, string>} by the line that stands in */
  #longPastes = new Map();
  element = h("textarea", {
    id: "paste",
    ariaLabel: "Traceback or log",
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    placeholder: "Paste a traceback or a whole log, or drop a job's files, folder or archive here",
  });

  /**
   * @param {string} text
   * @param {() => void} onReplaced when all that it held is gone
   */
  constructor(text, onReplaced) {
    const box = this.element;
    box.value = text;
    box.oninput = () => void (box.value || onReplaced());
    box.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (box.selectionEnd - box.selectionStart === box.value.length) onReplaced();
      if (pasted.length <= MAX_SHOWN_LENGTH) return;
      event.preventDefault();
      const standIn = `[Long paste ${this.#longPastes.size + 1}: ${lineCount(pasted)}]`;
      this.#longPastes.set(standIn, pasted.replace(/\r?\n$/, ""));
      box.setRangeText(`${standIn}\n`, box.selectionStart, box.selectionEnd, "end");
    };
  }

  /** Empty if it is blank. */
  text() {
    const { value } = this.element;
    return value.trim() && value.replace(STAND_IN, (line) => this.#longPastes.get(line) ?? line);
  }
}
