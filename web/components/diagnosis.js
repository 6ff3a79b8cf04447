/* A diagnosis, laid out: the summary, then what to do and who solved it, beside the evidence. */
import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { chainPanel } from "./chain.js";
import { factList } from "./facts.js";
import { MarkedLog } from "./marked-log.js";
import { noteCard, writeNoteButton } from "./notes.js";
import { panel, withSide } from "./parts.js";
import { precedents } from "./precedents.js";
import { adviceList } from "./prose.js";
import { ranksPanel } from "./ranks.js";
import { summaryPanel } from "./summary.js";

const MAX_UNFOLDED_FILES = 3;

/** @param {SkippedFile[]} files */
function skippedFiles(files) {
  return h(
    "details",
    { className: "callout warn skipped-files", open: files.length <= MAX_UNFOLDED_FILES },
    h("summary", {}, `Passed over: ${counted(files.length, "file")}`),
    h(
      "ul",
      {},
      files.map(({ name, reason }) => h("li", {}, h("code", {}, name), ` is ${reason}.`)),
    ),
  );
}

/**
 * @param {JobReport} report
 * @param {() => void} onNoteChange
 * @returns {Required<Omit<Page, "title">>}
 */
export function diagnosisContent(report, onNoteChange) {
  const { diagnosis } = report;
  const { advice, facts, notes, skipped_files: skipped } = diagnosis;
  const log = new MarkedLog(report.logs, diagnosis.errors);
  const content = [
    summaryPanel(diagnosis, log),
    skipped.length > 0 && skippedFiles(skipped),
    withSide(
      [
        notes.map((note) => noteCard(note, onNoteChange)),
        ranksPanel(diagnosis.processes),
        advice.length > 0 &&
          panel("What to do", writeNoteButton(report.noteStart, onNoteChange, "quiet small"), adviceList(advice)),
      ],
      [chainPanel(diagnosis, log), log.element, Object.keys(facts).length > 0 && panel("Facts", null, factList(facts))],
      precedents(report),
    ),
  ];
  return { content, onShown: () => log.recentre() };
}
