/* #/: from a failure to its diagnosis; `sample` diagnoses one of the samples.
 *
 * A log is never put in the address or in storage. Each entry of the browser's history has its draft
 * in memory instead, so Back and Forward return to the same paste and the same diagnosis. */
import { Draft } from "../components/draft.js";
import { droppedFiles } from "../lib/files.js";
import { viewAddress } from "../lib/links.js";
import { navigate, replaceAddress } from "../lib/router.js";
import { SAMPLES } from "../lib/samples.js";

/** @type {Map<string, Draft>} by entry */
const drafts = new Map();
/** The reader's own latest, which a plain link to this view leads back to. */
let latest = newDraft();

/** @param {Sample} [sample] */
function newDraft(sample) {
  const onEdit = () => {
    latest = draft; // an edited sample is a sample no more
    replaceAddress(viewAddress(""));
  };
  const onNew = () => {
    latest = newDraft();
    navigate(viewAddress(""));
  };
  const draft = new Draft({ onEdit, onNew }, sample);
  return draft;
}

/**
 * Files that are dropped on the reader's own job join it. Anywhere else they begin a new one, unless
 * one is waiting to be sent.
 * @param {DataTransfer} drop
 */
async function receive(drop) {
  const { files, skipped } = await droppedFiles(drop);
  if (!latest.composer.element.isConnected) {
    if (latest.isAnswered()) latest = newDraft();
    await navigate(viewAddress(""));
  }
  latest.edit();
  latest.composer.addFiles(files, skipped);
}

/** Takes the files that are dropped anywhere on the page, where the browser would leave to show them. */
export function receiveDrops() {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });
}

/** @type {View} */
export async function diagnoseView({ query, entry }) {
  const sample = SAMPLES.find(({ id }) => id === query.sample);
  const draft = drafts.get(entry) ?? (sample ? newDraft(sample) : latest);
  drafts.set(entry, draft);
  if (!sample) latest = draft;
  return { title: "Diagnose", content: draft.content, onShown: () => draft.onShown() };
}
