/* Numbers, times and the API's names, in words. */
import { largest } from "./rows.js";

export const UNKNOWN = "–";

/** The file name that pasted text is sent under. */
export const PASTE_NAME = "pasted text";

const MAX_LISTED_RANGES = 6;
const LOCALE = "en";
const whole = new Intl.NumberFormat(LOCALE);
const rough = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const exact = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });

/** @type {Record<string, string>} */
const SPELLINGS = {
  api: "API",
  cpu: "CPU",
  cuda: "CUDA",
  cudnn: "cuDNN",
  gpu: "GPU",
  http: "HTTP",
  nccl: "NCCL",
  oom: "OOM",
  python: "Python",
  pytorch: "PyTorch",
  torch: "PyTorch",
  url: "URL",
};

/** @type {Record<Action, string | null>} */
export const ACTIONS = {
  fix_code: "Fix the code",
  fix_environment: "Fix the environment",
  check_node: "Check the node",
  retry: "Worth a retry",
  unknown: null,
};

/** @type {[value: string, label: string][]} */
export const ACTION_CHOICES = Object.entries(ACTIONS).map(([id, label]) => [id, label ?? "Unknown"]);

/** @type {Record<Outcome, {word: string, sentence: string}>} */
export const OUTCOMES = {
  failed: { word: "Failed", sentence: "The job failed" },
  stopped: { word: "Stopped", sentence: "The job was stopped from outside" },
  succeeded: { word: "Succeeded", sentence: "The job succeeded" },
  unknown: { word: "Unknown", sentence: "Nothing shows a failure or an end" },
};

/** @type {Record<Thread["resolution"], string>} */
export const RESOLUTIONS = {
  accepted: "Accepted answer",
  confirmed: "Confirmed by the asker",
  fixed: "Fixed in the project",
  answered: "Answered by a maintainer",
  unresolved: "Unresolved",
};

/** @param {number} number */
export const count = (number) => whole.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number | null} share from 0 to 1 */
export const percent = (share) => (share === null || Number.isNaN(share) ? UNKNOWN : `${Math.round(100 * share)}%`);

/** @param {number} size */
export function bytes(size) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(size, 1)) / 10), units.length - 1);
  return `${exact.format(size / 1024 ** power)} ${units[power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${rough.format(seconds * 1000)} ms`;
  if (seconds < 60) return `${rough.format(seconds)} s`;
  if (seconds < 3600) return `${Math.round(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${rough.format(seconds / 3600)} h`;
  return counted(Math.round(seconds / 86400), "day");
}

/** @param {number | null} number */
export const hours = (number) => (number === null ? UNKNOWN : duration(number * 3600));

/** @param {string | null} time */
export const day = (time) => time && new Date(time).toLocaleDateString(LOCALE, { dateStyle: "medium" });

/** @param {string | null} time */
export const moment = (time) =>
  time && new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}

/** @param {string} id such as "cuda_runtime", which becomes "CUDA runtime" */
export function inWords(id) {
  const text = id
    .split("_")
    .map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word))
    .join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {{type: string | null, message: string}} error */
export const errorText = ({ type, message }) => [type, message].filter(Boolean).join(": ");

/** @param {ListedError} error which the job outlived, or which belongs to an earlier run */
export const isSetAside = (error) => error.fate === "survived" || error.fate === "earlier_run";

/** @param {ListedError[]} errors */
export const causesFirst = (errors) => largest(errors, (error) => Number(error.role === "cause"));

/** @param {ListedError} error */
export const roleOf = (error) => inWords(isSetAside(error) ? error.fate : error.role);

/** @param {string} ranks such as "0-3,5", which becomes "ranks 0–3, 5" */
export function ranksText(ranks) {
  const ranges = ranks.replaceAll("-", "–").split(",");
  const rest = ranges.length > MAX_LISTED_RANGES ? " and others" : "";
  return `${/\D/.test(ranks) ? "ranks" : "rank"} ${ranges.slice(0, MAX_LISTED_RANGES).join(", ")}${rest}`;
}

/** @param {Pick<Culprit, "rank" | "host" | "gpu">} culprit as in "rank 333 on gpu-041, GPU 5" */
export function culpritText({ rank, host, gpu }) {
  const process = [rank !== null && `rank ${rank}`, host].filter(Boolean).join(" on ");
  return [process, gpu !== null && `GPU ${gpu}`].filter(Boolean).join(", ") || "one process";
}
