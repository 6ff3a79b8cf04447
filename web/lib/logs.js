/* Where the lines that are shown come from: a file of the reader's, or the service's excerpt. A file
 * may be a gigabyte long, so it is read as a stream, and only the wanted lines are kept. */
import { groupBy } from "./rows.js";

/** Of a longer line only the end is kept: it is a progress bar, redrawn until the error came. */
const MAX_LINE_LENGTH = 65_536;
/** A stream whose data is in memory never waits, so the reader must give the browser its turn. */
const MAX_BUSY_MS = 20;

/**
 * PowerShell's `>` writes UTF-16.
 * @param {Blob} file
 */
async function encodingOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/**
 * Gives each line to `take`, until that returns false. As in the service, line feeds alone count, from 1.
 * @param {Blob} file
 * @param {(number: number, line: string) => boolean} take
 */
async function scan(file, take) {
  const reader = file
    .stream()
    .pipeThrough(new TextDecoderStream(await encodingOf(file)))
    .getReader();
  let [number, unfinished, restedAt] = [1, "", performance.now()];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = (lines.pop() ?? "").slice(-MAX_LINE_LENGTH);
    if (!lines.every((line) => take(number++, line))) return reader.cancel();
    if (performance.now() - restedAt < MAX_BUSY_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    restedAt = performance.now();
  }
  if (unfinished) take(number, unfinished);
}

/**
 * @param {File} file which is not packed
 * @returns {Log}
 */
export const fileLog = (file) => ({ name: file.name, isWhole: true, scan: (take) => scan(file, take) });

/**
 * The service gives each redrawing of a progress bar's line by itself, under the same number.
 * @param {Excerpt} excerpt
 * @returns {Log}
 */
export function excerptLog({ file, host, lines }) {
  const drafts = [...groupBy(lines, (line) => String(line.number)).values()];
  return {
    name: file,
    host,
    isWhole: false,
    scan: async (take) => void drafts.every((same) => take(same[0].number, same.map(({ text }) => text).join("\r"))),
  };
}

/**
 * The lines that the log has in these ranges, by number.
 * @param {Log} log
 * @param {[first: number, last: number][]} ranges
 */
export async function readLines(log, ranges) {
  /** @type {Map<number, string>} */
  const lines = new Map();
  const start = Math.min(...ranges.map(([first]) => first));
  const end = Math.max(...ranges.map(([, last]) => last));
  await log.scan((number, line) => {
    if (number >= start && ranges.some(([first, last]) => first <= number && number <= last)) lines.set(number, line);
    return number < end;
  });
  return lines;
}
