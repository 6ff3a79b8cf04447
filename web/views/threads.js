/* #/threads: browse the threads, or with `q` search them. */
import { Filters, sourceNames, threadFilter } from "../components/filters.js";
import { Pager } from "../components/pager.js";
import { heading, panel, sectionTitle } from "../components/parts.js";
import { emptyState } from "../components/states.js";
import { threadCards, threadRows } from "../components/thread-card.js";
import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { counted, RESOLUTIONS } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { navigate } from "../lib/router.js";

/** @import { Choice } from "../components/filters.js" */

const SEARCH_ID = "search";
/** @type {Choice[]} */
const SEARCH_STATES = [
  ["", "Resolved or not"],
  ["resolved", "Resolved"],
];

export async function goToSearch() {
  if (!document.getElementById(SEARCH_ID)) await navigate(viewAddress("threads"));
  document.getElementById(SEARCH_ID)?.focus();
}

/** @param {Filters} filters */
function searchForm(filters) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    navigate(filters.address({}));
  };
  return h(
    "form",
    { className: "search", role: "search", onsubmit },
    icon("search"),
    filters.words({
      id: SEARCH_ID,
      ariaLabel: "Search the threads",
      placeholder: "An error's words, a function, a symptom…",
    }),
    h("button", "button primary", "Search"),
  );
}

/** @param {Child[]} advice */
const nothingFound = (...advice) => panel("No threads", null, emptyState("Nothing matches", advice));

const nothingAtAll = () =>
  nothingFound(
    "Try other words or fewer filters, or ",
    h("a", { href: viewAddress("threads") }, "see all threads"),
    ".",
  );

/** @param {Visit} visit */
async function searchResults({ query, signal }) {
  const { q, kind, source, resolution } = query;
  const pager = new Pager("threads", query);
  const wanted = { q, kind, source, resolved_only: false };
  const { threads, total, next } = await get(
    "search",
    { ...wanted, resolved_only: Boolean(resolution), ...pager.options },
    signal,
  );
  if (threads.length)
    return [
      h("section", {}, sectionTitle("Best matches", counted(total, "thread")), threadCards(threads)),
      pager.links(threads.length, next, total),
    ];

  const others = resolution ? (await get("search", { ...wanted, limit: 1 }, signal)).total : 0;
  if (!others) return nothingAtAll();
  const href = viewAddress("threads", { ...query, resolution: null, cursor: null });
  return nothingFound(
    "No resolved thread has these words, but see ",
    h("a", { href }, counted(others, "unresolved thread")),
    ".",
  );
}

/** @param {Visit} visit */
async function listing({ query, signal }) {
  const { kind, resolution, sort } = query;
  const pager = new Pager("threads", query);
  const wanted = { ...threadFilter(query), kind, resolution, sort };
  const { threads, total, next } = await get("threads", { ...wanted, ...pager.options }, signal);
  if (!threads.length) return nothingAtAll();
  return [panel(counted(total, "thread"), null, threadRows(threads)), pager.links(threads.length, next, total)];
}

/** @param {Filters} filters */
function listingFilters(filters) {
  return [
    filters.select("resolution", "State", [...SEARCH_STATES, ...Object.entries(RESOLUTIONS)]),
    filters.asked(),
    filters.query.cuda && filters.cuda(),
    filters.select("sort", "Order", [
      ["", "Newest"],
      ["oldest", "Oldest"],
      ["views", "Most viewed"],
      ["helpful", "Most helpful"],
    ]),
  ];
}

/**
 * A search knows fewer states than a list does, and takes the nearest.
 * @param {Record<string, string>} query
 */
function asSearch(query) {
  const isResolved = query.resolution && !["unresolved", "any"].includes(query.resolution);
  return { ...query, resolution: isResolved ? "resolved" : "" };
}

/** @type {View} */
export async function threadsView(visit) {
  const { signal } = visit;
  /** @type {Record<string, string>} */
  const query = visit.query.q ? asSearch(visit.query) : visit.query;
  const [{ kinds }, sources, results] = await Promise.all([
    get("kinds", {}, signal),
    sourceNames(signal),
    (query.q ? searchResults : listing)({ ...visit, query }),
  ]);
  const filters = new Filters("threads", query);
  return {
    title: query.q || "Threads",
    content: h(
      "div",
      "stack narrow",
      heading("Threads", "Search by words, or browse what has been asked."),
      searchForm(filters),
      h(
        "div",
        "filters",
        filters.kind(kinds),
        filters.source(sources),
        query.q ? filters.select("resolution", "State", SEARCH_STATES) : listingFilters(filters),
      ),
      results,
    ),
  };
}
