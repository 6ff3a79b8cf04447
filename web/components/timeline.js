/* Counts over time, as stacked columns: the largest groups, and the rest as one. */
import { barChart } from "./charts.js";
import { count } from "../lib/format.js";
import { groupBy, largest, sum } from "../lib/rows.js";

const NAMED_GROUPS = 6; // theme.css has as many colours
const CATCH_ALL = /^\(?other\)?$/i; // the service's own name for the rest
const MAX_PERIODS = 400; // more would be thinner than a pixel or two; the latest are kept

/**
 * @typedef {"day" | "week" | "month"} Interval
 * @typedef {{time: string, group: string, value: number}} Point
 */

/**
 * The start of every period up to the last point, since the service leaves out the empty ones.
 * @param {Point[]} points
 * @param {Interval} interval
 * @param {string} since
 */
function periodsOf(points, interval, since) {
  const times = [...new Set(points.map((point) => Date.parse(point.time)))];
  const first = Math.min(...times, Date.parse(since));
  const periods = [];
  for (const date = new Date(Math.max(...times)); date.getTime() >= first && periods.length < MAX_PERIODS;) {
    periods.unshift(date.getTime());
    if (interval === "month") date.setUTCMonth(date.getUTCMonth() - 1);
    else date.setUTCDate(date.getUTCDate() - (interval === "week" ? 7 : 1));
  }
  return periods;
}

/**
 * @param {Point[]} points
 * @param {number[]} periods
 */
function totalsOf(points, periods) {
  const byPeriod = groupBy(points, (point) => String(Date.parse(point.time)));
  return periods.map((period) => sum(byPeriod.get(String(period)) ?? [], (point) => point.value));
}

/**
 * @param {string} title
 * @param {Point[]} points at least one
 * @param {Interval} interval
 * @param {string} [since] where the axis starts, if before the first point
 */
export function timeline(title, points, interval, since = points[0].time) {
  const periods = periodsOf(points, interval, since);
  const groups = [...groupBy(points, (point) => point.group)].filter(([name]) => !CATCH_ALL.test(name));
  const named = new Map(largest(groups, ([, each]) => sum(each, (point) => point.value), NAMED_GROUPS));
  const series = [...named].map(([name, each], i) => ({
    name,
    colour: `series-${i + 1}`,
    values: totalsOf(each, periods),
  }));
  const rest = points.filter((point) => !named.has(point.group));
  if (rest.length) series.push({ name: "Others", colour: "series-rest", values: totalsOf(rest, periods) });

  const dates = new Intl.DateTimeFormat("en", {
    timeZone: "UTC",
    year: "numeric",
    month: "short",
    day: interval === "month" ? undefined : "numeric",
  });
  return barChart({
    title,
    labelName: "From",
    labels: periods.map((period) => dates.format(period)),
    series,
    format: count,
  });
}
