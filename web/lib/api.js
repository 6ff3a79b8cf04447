/* Every call to the service. A call that fails throws a Problem, unless it was aborted. */
import { apiKey } from "../components/key.js";
import { pathOf, queryString } from "./links.js";

const SERVICE = new URL("../../", import.meta.url);
const MAX_THREADS = 50;

export class Problem extends Error {
  /**
   * @param {string} code the service's, or "unreachable"
   * @param {string} detail for the reader
   */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/** @param {Response} response which may be a proxy's, and not the service's */
async function problemIn(response) {
  const body = await response.json().catch(() => null);
  if (body?.code && body.detail) return new Problem(body.code, body.detail);
  const code = response.status === 413 ? "too_large" : "unreachable";
  return new Problem(code, `Something between this page and the service replied with status ${response.status}.`);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} [options]
 */
async function call(path, query, options = {}) {
  const headers = new Headers(apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {});
  const response = await fetch(new URL(path + queryString(query), SERVICE), { ...options, headers }).catch(() => {
    options.signal?.throwIfAborted();
    throw new Problem("unreachable", "Check that it is running, and that you are connected.");
  });
  if (!response.ok) throw await problemIn(response);
  return response;
}

/**
 * @template {keyof Replies} Path
 * @param {Path} path
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export async function get(path, query, signal) {
  return (await call(path, query, { signal })).json();
}

/**
 * @param {string} kind
 * @param {AbortSignal} signal
 * @returns {Promise<WholeKind>}
 */
export async function getKind(kind, signal) {
  return (await call(pathOf("kinds", kind), {}, { signal })).json();
}

/**
 * @param {string} source
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<WholeThread>}
 */
export async function getThread(source, id, signal) {
  return (await call(pathOf("threads", source, id), {}, { signal })).json();
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function getFile(path, query) {
  return (await call(path, query)).blob();
}

/**
 * The browser streams each file from the disk, so a log's size costs the tab nothing.
 * @param {Job} job
 * @param {boolean} resolvedOnly
 * @param {AbortSignal} signal
 * @returns {Promise<Diagnosis>}
 */
export async function classify(job, resolvedOnly, signal) {
  const body = new FormData();
  body.append("record", String(job.isRecorded));
  body.append("resolved_only", String(resolvedOnly));
  if (!resolvedOnly) body.append("limit", String(MAX_THREADS)); // the solved ones come first
  if (job.exitCode) body.append("exit_code", job.exitCode);
  for (const log of job.logs) body.append("file", log);
  return (await call("classify", {}, { method: "POST", body, signal })).json();
}
