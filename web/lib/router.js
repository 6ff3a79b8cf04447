/* Shows the view that the address names: "#/threads/forum/12?post=3". The fragment holds every
 * filter, so any view can be linked to and Back works. The old view stays until the new is ready. */
import { byId, fill, randomId } from "./dom.js";
import { markPlace } from "./place.js";
import { Problem } from "./problems.js";

/** @type {Site} */
let site;
let current = new AbortController();
let shown = { entry: "", path: "" };
/** @type {Map<string, () => void>} by history entry, what returns to where the reader was */
const places = new Map();
/** @type {Map<string, Record<string, string>>} by path */
const lastQueries = new Map();

/** @param {string} part of an address, which may have been cut short in a message */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function presentAddress() {
  const [, path, search] = /** @type {string[]} */ (/^#?\/?([^?]*?)\/?(?:\?(.*))?$/.exec(location.hash));
  return { path, query: Object.fromEntries(new URLSearchParams(search)) };
}

/**
 * @param {string} path
 * @param {Omit<Visit, "parts">} visit
 * @returns {Promise<Page>}
 */
async function pageAt(path, visit) {
  const [first, ...parts] = path.split("/");
  const pattern = first + "/*".repeat(parts.length);
  try {
    if (!Object.hasOwn(site.views, pattern)) throw new Problem("not_found");
    return await site.views[pattern]({ ...visit, parts: parts.map(decoded) });
  } catch (error) {
    if (visit.signal.aborted) return { title: "", content: null };
    return site.problemPage(error, Object.hasOwn(site.views, first) ? `#/${first}` : "#/");
  }
}

/** @param {string} path */
function markSection(path) {
  const [first] = path.split("/");
  for (const link of byId("sections").querySelectorAll("a")) {
    const isCurrent = link.hash === `#/${first}` || link.dataset.also?.split(" ").includes(first);
    link.ariaCurrent = isCurrent ? "page" : null;
  }
}

/** Shows the present address's view, anew. Back and Forward return to where the reader was. */
export async function refresh() {
  current.abort();
  const { signal } = (current = new AbortController());
  if (history.state === null) history.replaceState(randomId(), "");
  const entry = String(history.state);
  const { path, query } = presentAddress();
  const main = byId("view");
  markSection(path);
  main.ariaBusy = "true";
  dispatchEvent(new Event("visit"));

  const page = await pageAt(path, { query, signal, entry });
  if (signal.aborted) return;
  const controlId = path === shown.path && document.activeElement?.id;
  places.set(shown.entry, markPlace(main));
  lastQueries.set(path, query);
  shown = { entry, path };
  fill(main, page.content);
  main.ariaBusy = "false";
  document.title = `${page.title} · precedent`;
  scrollTo(0, 0);
  ((controlId && document.getElementById(controlId)) || main).focus({ preventScroll: true });
  page.onShown?.();
  places.get(entry)?.();
}

/** @param {string} address becomes a new entry of the history, even if it is the present one */
export function navigate(address) {
  history.pushState(null, "", address);
  return refresh();
}

/** @param {string} address now describes what the view shows */
export function replaceAddress(address) {
  history.replaceState(history.state, "", address);
  const { path, query } = presentAddress();
  lastQueries.set(path, query);
}

/** @param {string} path of a view, whose options are given as the reader last had them */
export const lastQuery = (path) => lastQueries.get(path) ?? {};

/** @param {Site} table */
export function startRouter(table) {
  site = table;
  history.scrollRestoration = "manual";
  addEventListener("popstate", refresh);
  refresh();
}
