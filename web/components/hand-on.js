/* Handing a diagnosis to a colleague. */
import { h, icon } from "../lib/dom.js";
import { reportingButton } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { codeBlock } from "./prose.js";

/**
 * A browser lets a page copy only over HTTPS, and only just after a click. Otherwise the text is
 * shown, with a button of its own.
 * @param {JobReport} report
 */
export function markdownButton(report) {
  const copy = async () => {
    const markdown = await report.markdown();
    try {
      await navigator.clipboard.writeText(markdown);
    } catch {
      openDialog("The report as Markdown", h("div", "to-copy", codeBlock(markdown)));
      return "Ready";
    }
  };
  return reportingButton([icon("copy"), "Copy as Markdown"], "Copied", copy, "small");
}
