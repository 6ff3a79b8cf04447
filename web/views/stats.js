/* #/stats: which errors the sources see, which get resolved, how fast, and by what. */
import { barChart } from "../components/charts.js";
import { figureTiles, fixesPanel, resolvedCount } from "../components/figures.js";
import { Filters, sourceNames, threadFilter, threadScope } from "../components/filters.js";
import { heading, panel } from "../components/parts.js";
import { emptyState } from "../components/states.js";
import { countColumn, foldedTable, rowsPanel } from "../components/table.js";
import { timelinePanel } from "../components/timeline.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, counted, hours, inWords, percent, RESOLUTIONS } from "../lib/format.js";
import { pathOf, viewAddress } from "../lib/links.js";
import { navigate } from "../lib/router.js";
import { largest } from "../lib/rows.js";

/** @import { Interval } from "../components/timeline.js" */

const KEYS = /** @type {const} */ (["kind", "family", "source"]);
const TOP_GROUPS = 12;
const HOUR_TICKS = [1 / 60, 1 / 6, 1, 6, 24, 7 * 24, 60 * 24, 365 * 24];
/** @type {Record<string, Interval | undefined>} */
const INTERVAL_FOR_DAYS = { 30: "day", 90: "week", 365: "week" };
/** @type {[Resolved, string][]} */
const RESOLUTION_COLOURS = [
  ["accepted", "series-1"],
  ["confirmed", "series-soft"],
  ["fixed", "series-3"],
  ["answered", "series-5"],
];

/** The rows of the statistics by one of their keys, and where each leads under the same filters. */
class Grouping {
  /**
   * @param {Record<string, string>} query
   * @param {(typeof KEYS)[number]} usual the key, unless the reader has chosen one
   */
  constructor(query, usual) {
    this.query = query;
    /** @type {(typeof KEYS)[number]} */
    this.key = KEYS.find((key) => key === query.group) ?? usual;
    /** @type {Column<StatsRow>} */
    this.column = {
      name: inWords(this.key),
      value: (row) => row[this.key],
      cell: (row) => h("a", { className: "opens", href: this.address(row) }, this.label(row)),
    };
  }

  /** @param {StatsRow} row */
  label(row) {
    return this.key === "family" ? inWords(row.family) : row[this.key];
  }

  /** @param {StatsRow} row */
  address(row) {
    if (this.key === "kind") return viewAddress(pathOf("kinds", row.kind), threadScope(this.query));
    return viewAddress("stats", { ...this.query, group: null, [this.key]: row[this.key] });
  }

  /**
   * @param {StatsRow[]} rows
   * @param {(row: StatsRow) => string} basis the counts that a bar rests on
   */
  bars(rows, basis) {
    return {
      rows,
      isHorizontal: true,
      label: (/** @type {StatsRow} */ row) => this.label(row),
      note: basis,
      onChoose: (/** @type {StatsRow} */ row) => navigate(this.address(row)),
    };
  }
}

/** @param {StatsRow} row */
const hasError = (row) => row.kind !== "none" && row.family !== "none";

/**
 * @param {StatsRow[]} rows by period
 * @param {Grouping} grouping
 * @param {Interval} interval
 */
function errorsOverTime(rows, grouping, interval) {
  const title = "Errors over time";
  const points = rows
    .filter(hasError)
    .flatMap((row) => (row.time ? [{ time: row.time, group: grouping.label(row), value: row.threads }] : []));
  if (points.length) return timelinePanel({ title, noun: "thread", points, interval });
  return panel(title, null, emptyState("Nothing to chart", "None of these threads has both an error and a date."));
}

/**
 * @param {StatsRow[]} rows
 * @param {Grouping} grouping
 */
function resolutionRates(rows, grouping) {
  const title = "Resolution rate";
  if (!rows.length) return panel(title, null, emptyState("Nothing to chart", "None of these threads shows an error."));
  const ways = RESOLUTION_COLOURS.filter(([way]) => rows.some((row) => row[way]));
  /** @type {Column<StatsRow>[]} */
  const columns = [
    grouping.column,
    countColumn("Threads", (row) => row.threads),
    countColumn("Resolved", resolvedCount),
    {
      name: "Rate",
      className: "number",
      value: (row) => row.resolution_rate,
      cell: (row) => percent(row.resolution_rate),
    },
    ...ways.map(([way]) => ({ name: inWords(way), isCsvOnly: true, value: (/** @type {StatsRow} */ row) => row[way] })),
  ];
  /** @param {StatsRow[]} shown */
  const draw = (shown) => [
    barChart({
      ...grouping.bars(shown, (row) => `${count(resolvedCount(row))} of ${count(row.threads)}`),
      title: "The share of threads that were resolved",
      max: 100,
      format: (value) => `${Math.round(value)}%`,
      series: ways.map(([way, colour]) => ({
        name: RESOLUTIONS[way],
        colour,
        value: (row) => (100 * row[way]) / row.threads,
      })),
    }),
    foldedTable(columns, shown),
  ];
  return rowsPanel({ title, aside: "the most asked first", columns, rows, limit: TOP_GROUPS, draw });
}

/**
 * @param {StatsRow[]} rows
 * @param {Grouping} grouping
 */
function timesToAnswer(rows, grouping) {
  const title = "Time to answer";
  if (!rows.length)
    return panel(title, null, emptyState("No times are known", "No answer here is dated after its question."));
  /** @type {Series<StatsRow>[]} */
  const series = [
    { name: "Median", colour: "series-1", value: (row) => row.median_hours_to_answer },
    { name: "90th percentile", colour: "series-soft", value: (row) => row.p90_hours_to_answer },
  ];
  /** @type {Column<StatsRow>[]} */
  const columns = [
    grouping.column,
    countColumn("Threads", (row) => row.timed_threads),
    ...series.map(({ name, value }) => ({
      name,
      value,
      unit: "hours",
      className: "number",
      cell: (/** @type {StatsRow} */ row) => hours(value(row)),
    })),
  ];
  /** @param {StatsRow[]} shown */
  const draw = (shown) => [
    barChart({
      ...grouping.bars(shown, (row) => counted(row.timed_threads, "thread")),
      title: "The time from a question to its answer",
      logTicks: HOUR_TICKS,
      format: hours,
      series,
    }),
    foldedTable(columns, shown),
  ];
  return rowsPanel({ title, aside: "logarithmic", columns, rows, limit: TOP_GROUPS, draw });
}

/** @param {Visit} visit */
async function statistics({ query, signal }) {
  const filter = { ...threadFilter(query), family: query.family };
  const grouping = new Grouping(query, "kind");
  const overTime = new Grouping(query, query.family ? "kind" : "family");
  const interval = /** @type {Interval} */ (query.interval || (INTERVAL_FOR_DAYS[Number(query.days)] ?? "month"));
  const [all, periods, groups, fixes] = await Promise.all([
    get("stats", { ...filter, group_by: "none" }, signal),
    // By source alone, the threads without an error could not be told from the rest.
    get("stats", { ...filter, interval, group_by: overTime.key === "source" ? "source,family" : overTime.key }, signal),
    get("stats", { ...filter, group_by: grouping.key }, signal),
    get("stats/fixes", filter, signal),
  ]);
  if (!all.rows[0]?.threads)
    return h("div", "panel", emptyState("No threads match", "Try a longer period, or fewer filters."));

  const commonest = largest(groups.rows.filter(hasError), (row) => row.threads);
  const timed = commonest.filter((row) => row.timed_threads);
  return [
    figureTiles(all.rows[0]),
    errorsOverTime(periods.rows, overTime, interval),
    h("div", "columns", resolutionRates(commonest, grouping), timesToAnswer(timed, grouping)),
    h("div", "two-up", fixesPanel("Common fixes", fixes)),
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
      heading("Statistics", "Which errors people ask about, which get resolved, how fast, and by what."),
      h(
        "div",
        "filters",
        filters.asked(),
        filters.family(kinds),
        filters.source(sources),
        filters.cuda(),
        filters.select("group", "Group by", [
          ["", "To suit each chart"],
          ["kind", "Kind"],
          ["family", "Family"],
          ["source", "Source"],
        ]),
        filters.select("interval", "Interval", [
          ["", "To suit the period"],
          ["day", "Day"],
          ["week", "Week"],
          ["month", "Month"],
        ]),
      ),
      panels,
    ),
  };
}
