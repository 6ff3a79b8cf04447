/* Every call to the service. A call that fails throws a Problem, unless it was aborted. */
import { apiKey } from "./key.js";
import { pathOf, queryString } from "./links.js";
import { hasCode, Problem } from "./problems.js";

const SERVICE = new URL("../../", import.meta.url);

/** @param {Response} response which may be a proxy's, and not the service's */
async function problemIn(response) {
  const body = await response.json().catch(() => null);
  if (body?.code && body.detail) return new Problem(body.code, body.detail);
  if (response.status === 413) return new Problem("too_large", "A proxy in front of the service refused its size.");
  return strangersReply(response);
}

/** @param {Response} response */
function strangersReply({ ok, status }) {
  const what = ok ? "a page of its own. If it wants you to sign in, load this page again" : `status ${status}`;
  return new Problem("unreachable", `Something between this page and the service replied with ${what}.`);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} [options]
 * @param {string} [key]
 */
async function call(path, query, options = {}, key = apiKey()) {
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  if (typeof options.body === "string") headers.set("Content-Type", "application/json");
  const response = await fetch(new URL(path + queryString(query), SERVICE), { ...options, headers }).catch(() => {
    options.signal?.throwIfAborted();
    throw new Problem("unreachable", "Check that it is running, and that you are connected.");
  });
  if (!response.ok) throw await problemIn(response);
  if (response.headers.get("Content-Type")?.includes("html")) throw strangersReply(response);
  return response;
}

/** @type {(...request: Parameters<typeof call>) => Promise<any>} */
async function callForJson(...request) {
  return (await call(...request)).json().catch(() => {
    request[2]?.signal?.throwIfAborted();
    throw new Problem("unreachable", "Its reply was cut short, or came from something else.");
  });
}

/**
 * @template {keyof Replies} Path
 * @param {Path} path
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Path]>}
 */
export const get = (path, query, signal) => callForJson(path, query, { signal });

/** @type {(kind: string, signal: AbortSignal) => Promise<Kind>} */
export const getKind = (kind, signal) => callForJson(pathOf("kinds", kind), {}, { signal });

/** @type {(source: string, id: string, signal: AbortSignal) => Promise<WholeThread>} */
export const getThread = (source, id, signal) => callForJson(pathOf("threads", source, id), {}, { signal });

/** @type {(id: string, options: Query, signal?: AbortSignal) => Promise<KeptJob>} */
export const getJob = (id, options, signal) => callForJson(pathOf("jobs", id), options, { signal });

/** @param {string} id */
export const getJobAsMarkdown = async (id) => (await call(pathOf("jobs", id), { format: "markdown" })).text();

/** @param {string} id */
export const deleteJob = (id) => call(pathOf("jobs", id), {}, { method: "DELETE" });

/** @type {(id: string) => Promise<Note>} */
export const getNote = (id) => callForJson(pathOf("notes", id), {});

/**
 * @param {string | undefined} id of the note that it replaces
 * @param {Query} fields
 */
export const saveNote = (id, fields) =>
  call(id ? pathOf("notes", id) : "notes", {}, { method: id ? "PUT" : "POST", body: JSON.stringify(fields) });

/** @param {string} id */
export const deleteNote = (id) => call(pathOf("notes", id), {}, { method: "DELETE" });

export const getReference = async () => (await call("openapi.yaml", {})).blob();

/**
 * Where only editors have keys, any key may read. So the key is tried on a change: an empty note,
 * which is refused either for the key or, once that has passed, for being empty.
 * @param {string} key
 */
export async function isKeyAccepted(key) {
  const refusal = await call("notes", {}, { method: "POST", body: "{}" }, key).catch((error) => error);
  if (hasCode(refusal, "unreachable")) throw refusal;
  return !hasCode(refusal, "unauthorized");
}

/**
 * The browser streams each file from the disk, so a log's size costs the tab nothing.
 * @param {File[]} files
 */
function upload(files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  return { method: "POST", body: files.length ? body : null };
}

/** @type {(files: File[], options: Query, signal?: AbortSignal) => Promise<Diagnosis>} */
export const classify = (files, options, signal) => callForJson("classify", options, { ...upload(files), signal });

/** @type {(files: File[], options: Query) => Promise<string>} */
export const classifyAsMarkdown = async (files, options) =>
  (await call("classify", { ...options, format: "markdown" }, upload(files))).text();
