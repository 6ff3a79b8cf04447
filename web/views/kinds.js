/* #/kinds: the catalogue, by family, the most asked first. */
import { get } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { count, counted, inWords } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { heading, panel } from "../components/parts.js";
import { replaceAddress } from "../lib/router.js";
import { groupBy, sum } from "../lib/rows.js";
import { emptyState } from "../components/states.js";

/** @param {CountedKind} kind */
function kindRow({ kind, title, thread_count, resolved_count }) {
  return h(
    "li",
    "kind-row",
    h("div", {}, h("a", { href: viewAddress(pathOf("kinds", kind)) }, title), h("p", "kind", kind)),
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
        h("ul", "rows", members.sort((a, b) => b.thread_count - a.thread_count).map(kindRow)),
      ),
    );
}

/**
 * @param {CountedKind[]} kinds
 * @param {string} wanted
 */
function matching(kinds, wanted) {
  const words = wanted.toLowerCase().split(/\s+/);
  const found = kinds.filter(({ kind, family, title }) =>
    words.every((word) => `${kind} ${family} ${title}`.toLowerCase().includes(word)),
  );
  return found.length ? h("div", "masonry", familyPanels(found)) : emptyState("No kind matches", "Try fewer words.");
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
    placeholder: "Find a kind",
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
