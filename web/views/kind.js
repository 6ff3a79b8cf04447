/* #/kinds/KIND: one kind's advice, figures, fixes and best threads. */
import { getKind } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { figureTiles, fixList } from "../components/figures.js";
import { ACTIONS, counted, inWords } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";
import { badge, heading, panel, sectionTitle } from "../components/parts.js";
import { adviceList } from "../components/prose.js";
import { emptyState } from "../components/states.js";
import { threadCards } from "../components/thread-card.js";

/** @param {WholeKind} kind */
function bestThreads({ kind, threads, stats }) {
  const all =
    stats.threads > 0 && h("a", { href: viewAddress("threads", { kind }) }, `See ${counted(stats.threads, "thread")}`);
  if (!threads.length)
    return panel("Most helpful threads", all, emptyState("None solved yet", "No thread of this kind has a solution."));
  return h("section", {}, sectionTitle("Most helpful threads", all), threadCards(threads));
}

/** @type {View} */
export async function kindView({ parts: [id], signal }) {
  const kind = await getKind(id, signal);
  const action = ACTIONS[kind.action];
  return {
    title: kind.title,
    content: h(
      "div",
      "stack",
      heading(
        kind.title,
        h("div", "row", h("span", "kind", kind.kind), action && badge(action, "accent"), kind.cuda && badge("GPU")),
        [h("a", { href: viewAddress("kinds") }, "Kinds"), " / ", inWords(kind.family)],
      ),
      figureTiles(kind.stats),
      h(
        "div",
        "columns with-sidebar",
        h(
          "div",
          "stack",
          kind.advice.length > 0 && panel("What to do", null, adviceList(kind.advice)),
          bestThreads(kind),
        ),
        panel("What solved it", "threads", fixList(kind.fixes)),
      ),
    ),
  };
}
