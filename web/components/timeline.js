/* Counts over time, as stacked columns: the largest groups, and the rest as one. */
import { count, counted } from "../lib/format.js";
import { groupBy, largest, sum } from "../lib/rows.js";
import { barChart } from "./charts.js";
import { countColumn, foldedTable, rowsPanel } from "./table.js";

const NAMED_GROUPS = 6; // theme.css has as many colours
const CATCH_ALL = /^\(?other\)?$/i; // the service's own name for the rest
const MAX_PERIODS = 400; // more would be thinner than a pixel or two; the latest are kept

/**
 * @typedef {"day" | "week" | "month"} Interval
 * @typedef {{time: string, group: string, value: number}} Point
 * @typedef {{start: Date, points: Point[]}} Period
 */

/**
 * Every period, since the service leaves out the empty ones.
 * @param {Point[]} points
 * @param {Interval} interval
 * @param {string[]} span
 */
function periodsOf(points, interval, span) {
  const byStart = groupBy(points, (point) => point.time.slice(0, "YYYY-MM-DD".length));
  const dates = [...byStart.keys(), ...span].sort();
  const first = new Date(dates[0]);
  /** @type {Period[]} */
  const periods = [];
  for (const date = new Date(dates[dates.length - 1]); date >= first && periods.length < MAX_PERIODS;) {
    periods.unshift({ start: new Date(date), points: byStart.get(dateOf(date)) ?? [] });
    if (interval === "month") date.setUTCMonth(date.getUTCMonth() - 1);
    else date.setUTCDate(date.getUTCDate() - (interval === "week" ? 7 : 1));
  }
  return periods;
}

/** @param {Date} date */
const dateOf = (date) => date.toISOString().split("T")[0];

/** @param {Point[]} points */
const totalOf = (points) => sum(points, (point) => point.value);

/**
 * @param {Point[]} points
 * @returns {Series<Period>[]}
 */
function seriesOf(points) {
  const groups = [...groupBy(points, (point) => point.group)].filter(([name]) => !CATCH_ALL.test(name));
  const names = largest(groups, ([, each]) => totalOf(each), NAMED_GROUPS).map(([name]) => name);
  /** @type {(name: string, colour: string, belongs: (point: Point) => boolean) => Series<Period>} */
  const series = (name, colour, belongs) => ({
    name,
    colour,
    value: (period) => totalOf(period.points.filter(belongs)),
  });
  /** @param {Point} point */
  const isRest = (point) => !names.includes(point.group);
  return [
    ...names.map((name, i) => series(name, `series-${i + 1}`, (point) => point.group === name)),
    ...(points.some(isRest) ? [series("Others", "series-rest", isRest)] : []),
  ];
}

/**
 * @param {object} timeline
 * @param {string} timeline.title
 * @param {string} timeline.noun what is counted
 * @param {Point[]} timeline.points at least one
 * @param {Interval} timeline.interval
 * @param {string[]} [timeline.span] the starts of periods that the axis must reach
 * @param {boolean} [timeline.isTruncated]
 */
export function timelinePanel({ title, noun, points, interval, span = [], isTruncated }) {
  const periods = periodsOf(points, interval, span);
  const charted = periods.flatMap((period) => period.points);
  const series = seriesOf(charted);
  const dates = new Intl.DateTimeFormat("en", {
    timeZone: "UTC",
    year: "numeric",
    month: "short",
    day: interval === "month" ? undefined : "numeric",
  });
  /** @param {Period} period */
  const label = (period) => dates.format(period.start);
  /** @type {Column<Period>[]} */
  const columns = [
    { name: "From", value: (period) => dateOf(period.start), cell: label },
    ...series.map(({ name, value }) => countColumn(name, (/** @type {Period} */ period) => value(period) ?? 0)),
  ];
  const aside =
    charted.length < points.length
      ? `${count(totalOf(charted))} of ${counted(totalOf(points), noun)}, in the latest ${counted(MAX_PERIODS, interval)}`
      : `${counted(totalOf(points), noun)}, by ${interval} in UTC`;
  const draw = () => [barChart({ title, rows: periods, label, series, format: count }), foldedTable(columns, periods)];
  return rowsPanel({ title, aside, columns, rows: periods, isTruncated, draw });
}
