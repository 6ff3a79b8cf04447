/* Shows the view that the address names: "#/threads/forum/12?post=3". The fragment holds every
 * filter, so any view can be linked to and Back works. The old view stays until the new is ready. */
import { Problem } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { errorState } from "../components/states.js";

/** @type {Record<string, View>} */
let views = {};
let current = new AbortController();
let shownAddress = "";
let shownPath = "";
/** @type {Map<string, number>} */
const scrollPositions = new Map();

/** @param {string} part of an address, which may have been cut short in a message */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * @param {string} path
 * @param {string} search
 * @returns {Promise<Page>}
 */
async function pageAt(path, search) {
  const [section, ...parts] = path.split("/");
  const pattern = section + "/*".repeat(parts.length);
  try {
    if (!Object.hasOwn(views, pattern)) throw new Problem("not_found", "There is no view at this address.");
    const query = Object.fromEntries(new URLSearchParams(search));
    return await views[pattern]({ parts: parts.map(decoded), query, signal: current.signal });
  } catch (error) {
    const wayBack = h(
      "a",
      { className: "button", href: Object.hasOwn(views, section) ? `#/${section}` : "#/" },
      "Start over",
    );
    return { title: "Problem", content: errorState(error, refresh, wayBack) };
  }
}

/** @param {string} path */
function markSection(path) {
  for (const link of byId("sections").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#/${path.split("/")[0]}` ? "page" : null;
}

/** Back and Forward return to where the reader was; a followed link starts at the top. */
function restoreScroll() {
  const isRevisit = history.state !== null;
  scrollTo(0, (isRevisit && scrollPositions.get(location.hash)) || 0);
  history.replaceState("visited", "");
}

/** Shows the present address's view, anew. */
export async function refresh() {
  current.abort();
  const { signal } = (current = new AbortController());
  const [, path, search] = /** @type {string[]} */ (/^#?\/?([^?]*?)\/?(?:\?(.*))?$/.exec(location.hash));
  const main = byId("view");
  markSection(path);
  main.ariaBusy = "true";
  dispatchEvent(new Event("visit"));

  const page = await pageAt(path, search);
  if (signal.aborted) return;
  const focusedId = path === shownPath && document.activeElement?.id;
  scrollPositions.set(shownAddress, scrollY);
  [shownAddress, shownPath] = [location.hash, path];
  fill(main, page.content);
  main.ariaBusy = "false";
  document.title = `${page.title} · precedent`;
  restoreScroll();
  ((focusedId && document.getElementById(focusedId)) || main).focus({ preventScroll: true });
  page.onShown?.();
}

/** @param {Record<string, View>} table the views by path, with "*" for each of a visit's `parts` */
export function startRouter(table) {
  views = table;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", refresh);
  refresh();
}
