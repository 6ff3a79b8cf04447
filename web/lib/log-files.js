/* Reads logs that may be a gigabyte long: as streams, keeping only the lines that will be shown. */
import { Problem } from "./problems.js";

/** Of a longer line only the end is kept: it is a progress bar, redrawn until the error came. */
const MAX_LINE_LENGTH = 65_536;
/** A stream whose data is in memory never waits, so the reader must give the browser its turn. */
const MAX_BUSY_MS = 20;

/** @param {Blob} file */
async function firstBytes(file) {
  return new Uint8Array(await file.slice(0, 2).arrayBuffer());
}

/**
 * The file as the service takes it: not compressed.
 * @param {File} file
 */
export async function unpacked(file) {
  try {
    const [first, second] = await firstBytes(file);
    if (first !== 0x1f || second !== 0x8b) return file;
    const text = await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    return new File([text], file.name);
  } catch {
    throw new Problem(
      "unreadable",
      `${file.name} is a folder, is damaged, or has changed since it was chosen. ` +
        "Remove it, and add the log again; for a log that is still being written, add a copy.",
    );
  }
}

/**
 * PowerShell's `>` writes UTF-16.
 * @param {Blob} file
 */
async function encodingOf(file) {
  const [first, second] = await firstBytes(file);
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
async function* piecesOf(file, signal) {
  const reader = file
    .stream()
    .pipeThrough(new TextDecoderStream(await encodingOf(file)), { signal })
    .getReader();
  let restedAt = performance.now();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      yield piece.value;
      if (performance.now() - restedAt < MAX_BUSY_MS) continue;
      await new Promise((resume) => setTimeout(resume));
      restedAt = performance.now();
    }
  } finally {
    await reader.cancel();
  }
}

/**
 * The wanted lines that the file has, by number. As in the service, line feeds alone count, from 1.
 * @param {Blob} file
 * @param {Set<number>} wanted
 * @param {AbortSignal} signal
 */
export async function readLines(file, wanted, signal) {
  /** @type {Map<number, string>} */
  const lines = new Map();
  const last = Math.max(...wanted);
  let number = 1;
  for await (const piece of piecesOf(file, signal)) {
    for (let start = 0; start < piece.length;) {
      const feed = piece.indexOf("\n", start);
      const end = feed < 0 ? piece.length : feed;
      if (wanted.has(number))
        lines.set(number, ((lines.get(number) ?? "") + piece.slice(start, end)).slice(-MAX_LINE_LENGTH));
      if (feed >= 0 && ++number > last) return lines;
      start = end + 1;
    }
  }
  return lines;
}
