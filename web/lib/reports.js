/* A report on a job: on the reader's own, or on a kept one. */
import { classify, classifyAsMarkdown, getJob, getJobAsMarkdown } from "./api.js";
import { sortOut } from "./files.js";
import { errorText } from "./format.js";
import { excerptLog, fileLog, readLines } from "./logs.js";
import { Problem } from "./problems.js";

const TRACEBACK_LINES = 80;

/** @param {SkippedFile} file */
function unreadable({ name, reason }) {
  return new Problem(
    "unreadable",
    `${name} is ${reason}. Add the log again; of one that is still being written, add a copy.`,
  );
}

/**
 * @param {Diagnosis} diagnosis
 * @returns {NoteStart}
 */
const noteStartOf = ({ kind, error }) => ({ kind, phrase: error?.message.split("\n")[0] });

/**
 * The shortest text that the service takes for the same error, if there is one. The message alone
 * does not tell two bare assertions apart.
 * @param {Diagnosis} diagnosis
 * @param {Log[]} logs
 */
async function exampleOf({ error, error_key: key }, logs) {
  if (!error) return null;
  /** @param {string} text */
  const isSame = async (text) =>
    (await classify([new File([text], "example")], { record: false, limit: 0 })).error_key === key;
  if (await isSame(errorText(error))) return errorText(error);
  const log = logs.find(({ name }) => name === error.input_file);
  const line = error.input_line;
  if (!log || !line) return null;
  const last = line + error.message.split("\n").length - 1;
  const lines = [...(await readLines(log, [[line - TRACEBACK_LINES, last]])).values()];
  for (let length = 4; length < 2 * TRACEBACK_LINES; length *= 2) {
    const text = lines.slice(-length).join("\n");
    if (text.trim() && (await isSame(text))) return text;
  }
  return null;
}

/**
 * Sends the reader's own job. The service remembers none of its text, so whatever else is asked of
 * the report sends the same files again.
 * @param {Job} job
 * @param {string | null} jobId null keeps it out of the counts
 * @param {AbortSignal} signal
 * @returns {Promise<JobReport>}
 */
export async function ownReport(job, jobId, signal) {
  const { plain, packed, skipped } = await sortOut(job.files);
  const files = [...plain, ...packed];
  const left = [...job.skipped, ...skipped];
  if (!files.length && !job.exitCode) throw left.length ? unreadable(left[0]) : new Problem("empty_paste");

  const always = { exit_code: job.exitCode, record: false, keep: false };
  /** @param {Query} options */
  const again = async (options) => {
    const [changed] = (await sortOut(files)).skipped;
    if (changed) throw unreadable(changed);
    return { ...always, ...options };
  };
  const first = { ...always, job_id: jobId, record: Boolean(jobId), excerpt: packed.length > 0 };
  const diagnosis = await classify(files, first, signal);
  diagnosis.skipped_files.push(...left);
  const names = new Set(plain.map((file) => file.name));
  const unpacked = (diagnosis.excerpt ?? []).filter(({ file }) => !names.has(file ?? ""));
  const logs = [...plain.map(fileLog), ...unpacked.map(excerptLog)];
  return {
    diagnosis,
    logs,
    ask: async (options) => classify(files, await again(options)),
    markdown: async () =>
      diagnosis.job ? getJobAsMarkdown(diagnosis.job.id) : classifyAsMarkdown(files, await again({})),
    noteStart: async () => ({ ...noteStartOf(diagnosis), traceback: await exampleOf(diagnosis, logs) }),
  };
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<JobReport & {diagnosis: KeptJob}>}
 */
export async function keptReport(id, signal) {
  const diagnosis = await getJob(id, {}, signal);
  const { error } = diagnosis;
  return {
    diagnosis,
    logs: diagnosis.excerpt.map(excerptLog),
    ask: (options) => getJob(id, options),
    markdown: () => getJobAsMarkdown(id),
    noteStart: async () => ({ ...noteStartOf(diagnosis), ...(error && { job: id, message: errorText(error) }) }),
  };
}
