/* #/kinds/KIND: one kind's advice, figures, fixes and best threads, under the filters of the statistics. */
import { figureTiles, fixesPanel } from "../components/figures.js";
import { Filters, sourceNames, threadFilter, threadScope } from "../components/filters.js";
import { badge, crumb, heading, panel, sectionTitle, withSide } from "../components/parts.js";
import { adviceList } from "../components/prose.js";
import { emptyState } from "../components/states.js";
import { threadCards } from "../components/thread-card.js";
import { get, getKind } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ACTIONS, counted, inWords } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";

const BEST_THREADS = 10;

/**
 * @param {Thread[]} threads
 * @param {Child} all a link to the rest
 */
function bestThreads(threads, all) {
  const title = "Most helpful threads";
  if (threads.length) return h("section", {}, sectionTitle(title, all), threadCards(threads));
  return panel(title, all, emptyState("None is resolved", "No thread here has an answer that worked."));
}

/** @param {Kind} kind */
function advicePanel({ advice, symptom }) {
  return panel(
    "What to do",
    null,
    symptom && h("p", "preface", "This kind is a symptom: it says that something failed, but not what."),
    adviceList(advice),
  );
}

/** @type {View} */
export async function kindView({ parts: [id], query, signal }) {
  const kind = await getKind(id, signal);
  const filter = { ...threadFilter(query), kind: id };
  const [stats, fixes, best, sources] = await Promise.all([
    get("stats", { ...filter, group_by: "none" }, signal),
    get("stats/fixes", filter, signal),
    get("threads", { ...filter, resolution: "resolved", sort: "helpful", limit: BEST_THREADS }, signal),
    sourceNames(signal),
  ]);
  const figures = stats.rows.find((row) => row.threads);
  const filters = new Filters(pathOf("kinds", id), query);
  const action = ACTIONS[kind.action];
  const allThreads = viewAddress("threads", { ...threadScope(query), kind: id });
  return {
    title: kind.title,
    content: h(
      "div",
      "stack",
      heading(
        kind.title,
        h("div", "row", h("span", "kind", id), action && badge(action, "accent"), kind.cuda && badge("GPU")),
        [crumb("kinds", "Kinds"), " / ", inWords(kind.family)],
      ),
      h("div", "filters", filters.asked(), filters.source(sources), filters.cuda()),
      figures && figureTiles(figures),
      withSide(
        kind.advice.length > 0 && advicePanel(kind),
        fixesPanel("What solved it", fixes),
        bestThreads(best.threads, figures && h("a", { href: allThreads }, `See ${counted(figures.threads, "thread")}`)),
        "with-sidebar",
      ),
    ),
  };
}
