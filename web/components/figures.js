/* Figures about threads that one kind and all the sources show alike. */
import { h } from "../lib/dom.js";
import { count, counted, hours, percent } from "../lib/format.js";
import { threadLink } from "../lib/links.js";
import { groupBy, largest, sum } from "../lib/rows.js";
import { meter, panel, tiles } from "./parts.js";
import { emptyState } from "./states.js";
import { countColumn, rowsPanel } from "./table.js";

const TOP_FIXES = 10;

/** @param {Figures} figures */
export const resolvedCount = ({ threads, resolution_rate }) => Math.round(threads * (resolution_rate ?? 0));

/** @param {Figures} figures */
export function figureTiles(figures) {
  const timed = `from ${counted(figures.timed_threads, "thread")}`;
  return tiles([
    ["Threads", count(figures.threads)],
    ["Resolved", percent(figures.resolution_rate), `${count(resolvedCount(figures))} of ${count(figures.threads)}`],
    ["Median time to answer", hours(figures.median_hours_to_answer), timed],
    ["90th percentile", hours(figures.p90_hours_to_answer), timed],
  ]);
}

/** @param {FixCount[]} fixes the commonest first */
function fixList(fixes) {
  return h(
    "ul",
    "rows fixes",
    fixes.map((fix) =>
      h(
        "li",
        {},
        h("div", "row spread", h("h3", {}, fix.title), h("span", "figure", count(fix.count))),
        meter(fix.count, fixes[0].count, fix.title),
        fix.examples.slice(0, 1).map((thread) => h("p", "example", "As in ", threadLink(thread))),
      ),
    ),
  );
}

/**
 * @param {string} title
 * @param {FixStats} stats whose kinds are added up
 */
export function fixesPanel(title, { kinds, resolved, with_fix }) {
  const uses = kinds.flatMap((kind) => kind.fixes);
  if (!uses.length)
    return panel(title, null, emptyState("No fixes to count", "No answer here uses a fix that the catalogue knows."));
  /** @param {FixCount} fix */
  const threadsOf = (fix) => fix.count;
  const totals = [...groupBy(uses, (use) => use.fix).values()].map((same) => ({
    ...largest(same, threadsOf)[0],
    count: sum(same, threadsOf),
  }));
  return rowsPanel({
    title,
    aside: `known for ${count(with_fix)} of ${count(resolved)} resolved`,
    columns: [{ name: "Fix", value: (fix) => fix.title }, countColumn("Threads", threadsOf)],
    rows: largest(totals, threadsOf),
    limit: TOP_FIXES,
    draw: fixList,
  });
}
