/* Sends the reader's own job, and makes a report of the reply. The service remembers nothing of it,
 * so whatever else is wanted of the report sends the same files again. */
import { classify, classifyAsMarkdown } from "./api.js";
import { sortOut } from "./files.js";
import { excerptLog, fileLog } from "./logs.js";
import { Problem } from "./problems.js";

/** @param {SkippedFile} file */
function unreadable({ name, reason }) {
  return new Problem(
    "unreadable",
    `${name} is ${reason}. Add the log again; of one that is still being written, add a copy.`,
  );
}

/**
 * @param {Job} job
 * @param {string | null} jobId null keeps it out of the counts
 * @param {AbortSignal} signal
 * @returns {Promise<JobReport>}
 */
export async function sendJob(job, jobId, signal) {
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
  return {
    diagnosis,
    logs: [...plain.map(fileLog), ...unpacked.map(excerptLog)],
    ask: async (options) => classify(files, await again(options)),
    markdown: async () => classifyAsMarkdown(files, await again({})),
  };
}
