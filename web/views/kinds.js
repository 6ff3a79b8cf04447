/* #/kinds: the catalogue, by family, the most asked first. */
import { get } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { findKinds } from "../lib/find-kinds.js";
import { count, counted, inWords } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { heading, panel } from "../components/parts.js";
import { replaceAddress } from "../lib/router.js";
import { groupBy, sum } from "../lib/rows.js";
import { emptyState } from "../components/states.js";

/**
 * @param {CountedKind} kind
 * @param {string} [example]
 */
function kindRow({ kind, title, thread_count, resolved_count }, example) {
  return h(
    "li",
    "kind-row",
    h(
      "div",
      {},
      h("a", { href: viewAddress(pathOf("kinds", kind)) }, title),
      h("p", "kind", kind),
      example && h("p", "message", example),
    ),
    h(
      "div",
      "figure",
      counted(thread_count, "thread"),
      thread_count > 0 && h("p", {}, `${count(resolved_count)} resolved`),
    ),
  );
}

/** @param {CountedKind[]} kinds */
function familyPanels(kinds) {
  /** @param {CountedKind[]} members */
  const threadsOf = (members) => sum(members, (kind) => kind.thread_count);
  /** @type {(family: [string, CountedKind[]]) => number} */
  const rank = ([name, members]) => (name === "none" || name === "other" ? -1 : threadsOf(members));
  return [...groupBy(kinds, (kind) => kind.family)]
    .sort((a, b) => rank(b) - rank(a))
    .map(([name, members]) =>
      panel(
        inWords(name),
        counted(threadsOf(members), "thread"),
        h(
          "ul",
          "rows",
          members.sort((a, b) => b.thread_count - a.thread_count).map((kind) => kindRow(kind)),
        ),
      ),
    );
}

/**
 * @param {CountedKind[]} kinds
 * @param {string} wanted
 */
function matching(kinds, wanted) {
  if (!wanted.trim()) return h("div", "masonry", familyPanels(kinds));
  const found = findKinds(kinds, wanted);
  if (!found.length) {
    const search = h("a", { href: viewAddress("threads", { q: wanted }) }, "search the threads");
    return emptyState("No kind matches", "Try fewer words, or ", search, ".");
  }
  const rows = found.map(({ kind, example }) => kindRow(kind, example));
  return panel(counted(found.length, "kind"), "the best match first", h("ul", "rows", rows));
}

/** @type {View} */
export async function kindsView({ query, signal }) {
  const { kinds } = await get("kinds", {}, signal);
  const results = h("div", {}, matching(kinds, query.q ?? ""));
  const oninput = () => {
    replaceAddress(viewAddress("kinds", { q: field.value }));
    fill(results, matching(kinds, field.value));
  };
  const field = h("input", {
    type: "search",
    value: query.q ?? "",
    placeholder: "A kind's name, or an error's words",
    ariaLabel: "Find a kind",
    oninput,
  });
  return {
    title: "Kinds",
    content: h(
      "div",
      "stack",
      heading(
        "Kinds of error",
        `A diagnosis names one of these ${kinds.length}. Each has its advice, its fixes and its best threads.`,
      ),
      h("div", "search", icon("search"), field),
      results,
    ),
  };
}
