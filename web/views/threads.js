/* #/threads: browse the threads, or with `q` search them. */
import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { Filters, sourceNames } from "../components/filters.js";
import { counted } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { heading, panel, sectionTitle } from "../components/parts.js";
import { emptyState } from "../components/states.js";
import { threadCards, threadRows } from "../components/thread-card.js";

const PAGE_SIZE = 25;
const SEARCH_ID = "search";

let wantsFocus = false;

export function goToSearch() {
  const field = document.getElementById(SEARCH_ID);
  wantsFocus = !field;
  if (field) field.focus();
  else location.hash = viewAddress("threads");
}

/** @param {Filters} filters */
function searchForm(filters) {
  const field = h("input", {
    id: SEARCH_ID,
    type: "search",
    value: filters.query.q ?? "",
    ariaLabel: "Search the threads",
    placeholder: "An error's words, a function, a symptom…",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    filters.change({ q: field.value.trim(), resolution: null, sort: null });
  };
  return h(
    "form",
    { className: "search", role: "search", onsubmit },
    icon("search"),
    field,
    h("button", "button primary", "Search"),
  );
}

function nothingFound() {
  return panel(
    "No threads",
    null,
    emptyState(
      "Nothing matches",
      "Try other words or fewer filters, or ",
      h("a", { href: viewAddress("threads") }, "see all threads"),
      ".",
    ),
  );
}

/** @param {Visit} visit */
async function searchResults({ query: { q, kind, source, resolution }, signal }) {
  const { threads } = await get(
    "search",
    { q, kind, source, resolved_only: resolution !== "any", limit: PAGE_SIZE },
    signal,
  );
  if (!threads.length) return nothingFound();
  return h("section", {}, sectionTitle("Best matches", counted(threads.length, "thread")), threadCards(threads));
}

/** @param {Visit} visit */
async function listing({ query, signal }) {
  const { kind, source, resolution, sort, cursor } = query;
  const page = await get("threads", { kind, source, resolution, sort, cursor, limit: PAGE_SIZE }, signal);
  if (!page.threads.length) return nothingFound();
  /** @type {(label: string, cursor: string | null) => Child} */
  const pageLink = (label, to) =>
    h("a", { className: "button", href: viewAddress("threads", { ...query, cursor: to }) }, label);
  return [
    panel(counted(page.total, "thread"), null, threadRows(page.threads)),
    h(
      "nav",
      { className: "row end", ariaLabel: "Pages" },
      cursor && pageLink("First page", null),
      page.next && pageLink("Next page", page.next),
    ),
  ];
}

/** @param {Filters} filters */
function listingFilters(filters) {
  return [
    filters.select("resolution", "State", [
      ["", "Solved or not"],
      ["resolved", "Solved"],
      ["accepted", "Accepted answer"],
      ["confirmed", "Confirmed by the asker"],
      ["unresolved", "Unsolved"],
    ]),
    filters.select("sort", "Order", [
      ["", "Newest"],
      ["oldest", "Oldest"],
      ["views", "Most viewed"],
      ["helpful", "Most helpful"],
    ]),
  ];
}

/** @type {View} */
export async function threadsView(visit) {
  const { query, signal } = visit;
  const [{ kinds }, sources, results] = await Promise.all([
    get("kinds", {}, signal),
    sourceNames(signal),
    query.q ? searchResults(visit) : listing(visit),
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
        query.q
          ? filters.select("resolution", "State", [
              ["", "Solved"],
              ["any", "Solved or not"],
            ])
          : listingFilters(filters),
      ),
      results,
    ),
    onShown: () => wantsFocus && goToSearch(),
  };
}
