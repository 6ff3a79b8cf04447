/* #/stats: which errors the forums see, which get solved, how fast, and by what. */
import { get } from "../lib/api.js";
import { csvButton } from "../components/buttons.js";
import { barChart } from "../components/charts.js";
import { h } from "../lib/dom.js";
import { figureTiles, fixList } from "../components/figures.js";
import { dateDaysAgo, Filters, sourceNames } from "../components/filters.js";
import { count, hours, inWords } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { heading, panel } from "../components/parts.js";
import { groupBy, largest, sum } from "../lib/rows.js";
import { emptyState } from "../components/states.js";
import { timeline } from "../components/timeline.js";

const TOP_KINDS = 12;
const TOP_FIXES = 10;
const HOUR_TICKS = [1 / 60, 1 / 6, 1, 6, 24, 7 * 24, 60 * 24, 365 * 24];

/** @type {Record<string, import("../components/timeline.js").Interval | undefined>} */
const INTERVALS = { 30: "day", 90: "week", 365: "week" };

/** @param {StatsRow[]} rows */
const byKind = (rows) => ({
  labelName: "Kind",
  labels: rows.map((row) => row.kind),
  isHorizontal: true,
  onChoose: (/** @type {string} */ kind) => location.assign(viewAddress(pathOf("kinds", kind))),
});

/**
 * @param {StatsRow[]} rows by period, and by family or kind
 * @param {import("../components/timeline.js").Interval} interval
 */
function errorsOverTime(rows, interval) {
  const points = rows.flatMap(({ time, kind, family, threads }) =>
    time && family !== "none" ? [{ time, group: kind ?? inWords(family), value: threads }] : [],
  );
  if (!points.length) return emptyState("Nothing to chart", "None of these threads has both an error and a date.");
  return timeline(`Threads with an error, by ${interval}`, points, interval);
}

/** @param {StatsRow[]} rows */
function resolutionRates(rows) {
  if (!rows.length) return emptyState("Nothing to chart", "None of these threads shows an error.");
  return barChart({
    ...byKind(rows),
    title: "The share of each kind's threads that were solved",
    max: 100,
    format: (value) => `${Math.round(value)}%`,
    series: [
      { name: "Accepted answer", colour: "series-1", values: rows.map((row) => (100 * row.accepted) / row.threads) },
      {
        name: "Confirmed by the asker",
        colour: "series-soft",
        values: rows.map((row) => (100 * row.confirmed) / row.threads),
      },
    ],
  });
}

/** @param {StatsRow[]} rows */
function timesToAnswer(rows) {
  if (rows.every((row) => row.median_hours_to_answer === null))
    return emptyState("No times are known", "No solved thread here has an answer dated after its question.");
  return barChart({
    ...byKind(rows),
    title: "The time from each kind's questions to their solutions",
    logTicks: HOUR_TICKS,
    format: hours,
    series: [
      { name: "Median", colour: "series-1", values: rows.map((row) => row.median_hours_to_answer) },
      { name: "90th percentile", colour: "series-soft", values: rows.map((row) => row.p90_hours_to_answer) },
    ],
  });
}

/** @param {FixStats} stats */
function commonFixes({ kinds }) {
  const totals = [
    ...groupBy(
      kinds.flatMap((kind) => kind.fixes),
      (fix) => fix.fix,
    ).values(),
  ].map((uses) => ({ ...largest(uses, (use) => use.count, 1)[0], count: sum(uses, (use) => use.count) }));
  return fixList(largest(totals, (fix) => fix.count, TOP_FIXES));
}

/** @param {Visit} visit */
async function statistics({ query: { family, source, cuda, days }, signal }) {
  const filter = { family, source, cuda, since: Number(days) > 0 ? dateDaysAgo(Number(days)) : null };
  const interval = INTERVALS[Number(days)] ?? "month";
  const overTime = { ...filter, interval, group_by: family ? "kind" : "family" };
  const [all, periods, kinds, fixes] = await Promise.all([
    get("stats", { ...filter, group_by: "none" }, signal),
    get("stats", overTime, signal),
    get("stats", filter, signal),
    get("stats/fixes", filter, signal),
  ]);
  if (!all.rows[0]?.threads)
    return h("div", "panel", emptyState("No threads match", "Try a longer period, or fewer filters."));

  const commonest = largest(
    kinds.rows.filter((row) => row.kind !== "none"),
    (row) => row.threads,
    TOP_KINDS,
  );
  return [
    figureTiles(all.rows[0]),
    panel(
      "Errors over time",
      [`threads a ${interval}`, csvButton("stats", overTime)],
      errorsOverTime(periods.rows, interval),
    ),
    h(
      "div",
      "columns",
      panel("Resolution rate", ["the commonest kinds", csvButton("stats", filter)], resolutionRates(commonest)),
      panel("Time to answer", ["logarithmic", csvButton("stats", filter)], timesToAnswer(commonest)),
    ),
    panel(
      "Common fixes",
      [`known for ${count(fixes.with_fix)} of ${count(fixes.resolved)} solved`, csvButton("stats/fixes", filter)],
      h("div", "two-up", commonFixes(fixes)),
    ),
  ];
}

/** @type {View} */
export async function statsView(visit) {
  const { query, signal } = visit;
  const [{ kinds }, sources, panels] = await Promise.all([
    get("kinds", {}, signal),
    sourceNames(signal),
    statistics(visit),
  ]);
  const filters = new Filters("stats", query);
  return {
    title: "Statistics",
    content: h(
      "div",
      "stack",
      heading("Statistics", "Which errors people ask about, which get solved, how fast, and by what."),
      h(
        "div",
        "filters",
        filters.select("days", "Asked", [
          ["", "At any time"],
          ["365", "In the last year"],
          ["90", "In the last 90 days"],
          ["30", "In the last 30 days"],
        ]),
        filters.family(kinds),
        filters.source(sources),
        filters.cuda(),
      ),
      panels,
    ),
  };
}
