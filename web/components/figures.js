/* Figures about threads that one kind and the whole forum show alike. */
import { h } from "../lib/dom.js";
import { count, hours, percent } from "../lib/format.js";
import { threadLink } from "../lib/links.js";
import { meter, tiles } from "./parts.js";
import { emptyState } from "./states.js";

/** @param {Figures} figures */
export function figureTiles(figures) {
  return tiles([
    ["Threads", count(figures.threads)],
    ["Solved", percent(figures.resolution_rate)],
    ["Median time to answer", hours(figures.median_hours_to_answer)],
    ["90th percentile", hours(figures.p90_hours_to_answer)],
  ]);
}

/** @param {FixCount[]} fixes the commonest first */
export function fixList(fixes) {
  if (!fixes.length) return emptyState("No fixes to count", "No answer here uses a fix that the catalogue knows.");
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
