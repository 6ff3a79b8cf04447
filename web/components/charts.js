/* Bar charts in the page's colours, by Chart.js. Each comes with its numbers as a table, for those
 * who cannot see or point at a canvas. */
import { fill, h } from "../lib/dom.js";
import { table } from "./parts.js";

const ROW_PIXELS = 28;
const AXIS_AND_LEGEND_PIXELS = 70;
const COLUMN_CHART_PIXELS = 300;

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {string} colour the name of a variable in theme.css
 * @property {(number | null)[]} values
 *
 * @typedef {object} Bars
 * @property {string} title
 * @property {string} labelName what the labels are, such as "Kind"
 * @property {string[]} labels
 * @property {Series[]} series
 * @property {(value: number) => string} format
 * @property {boolean} [isHorizontal]
 * @property {number[]} [logTicks] makes the scale logarithmic, and the bars stand side by side
 * @property {number} [max]
 * @property {(label: string) => void} [onChoose]
 */

/** @param {string} name */
const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/**
 * @param {Bars} bars
 * @returns {import("chart.js").ScaleOptions<"linear" | "logarithmic">}
 */
function valueScale({ format, logTicks, max }) {
  const grid = { color: themed("line"), drawBorder: false, drawTicks: false };
  const ticks = {
    padding: 8,
    maxRotation: 0,
    callback: (/** @type {string | number} */ value) => format(Number(value)),
  };
  if (!logTicks) return { grid, max, stacked: true, ticks: { ...ticks, maxTicksLimit: 6, precision: 0 } };
  return {
    type: "logarithmic",
    grid,
    ticks,
    min: logTicks[0],
    afterBuildTicks: (scale) => {
      scale.ticks = logTicks.filter((value) => value <= scale.max).map((value) => ({ value }));
    },
  };
}

/**
 * @param {Bars} bars
 * @returns {import("chart.js").ChartOptions<"bar">}
 */
function optionsFor(bars) {
  const [labelAxis, valueAxis] = /** @type {("x" | "y")[]} */ (bars.isHorizontal ? ["y", "x"] : ["x", "y"]);
  const ticks = bars.isHorizontal ? { autoSkip: false } : { maxRotation: 0, autoSkipPadding: 28 };
  return {
    animation: false,
    maintainAspectRatio: false,
    indexAxis: labelAxis,
    interaction: { mode: "index", axis: labelAxis, intersect: false },
    scales: {
      [labelAxis]: { stacked: !bars.logTicks, grid: { display: false }, ticks },
      [valueAxis]: valueScale(bars),
    },
    onClick: (_, [bar]) => bar && bars.onChoose?.(bars.labels[bar.index]),
    plugins: {
      legend: { position: "bottom", align: "start", labels: { boxWidth: 10, boxHeight: 10, padding: 14 } },
      tooltip: {
        padding: 10,
        boxPadding: 4,
        filter: (item) => Boolean(item.raw),
        callbacks: { label: (item) => `${item.dataset.label}: ${bars.format(Number(item.raw))}` },
      },
    },
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Bars} bars
 */
function draw(canvas, bars) {
  Chart.defaults.color = themed("muted");
  Chart.defaults.borderColor = themed("line");
  Chart.defaults.font.family = themed("sans");
  const datasets = bars.series.map(({ name, colour, values }) => ({
    label: name,
    data: values,
    backgroundColor: themed(colour),
    maxBarThickness: 40,
    barPercentage: 0.95,
    categoryPercentage: 0.8,
  }));
  return new Chart(canvas, { type: "bar", data: { labels: bars.labels, datasets }, options: optionsFor(bars) });
}

/** @param {Bars} bars */
function numbersOf({ labelName, labels, series, format }) {
  const columns = series.map(({ name, values }) => ({
    name,
    className: /** @type {const} */ ("number"),
    cell: (/** @type {number} */ i) => values[i] !== null && format(values[i]),
  }));
  const numbers = h("div");
  const ontoggle = () =>
    fill(numbers, table([{ name: labelName, cell: (i) => labels[i] }, ...columns], [...labels.keys()]));
  return h("details", { ontoggle }, h("summary", {}, "Show the numbers"), numbers);
}

/**
 * Draws once it is in the document, again when the theme changes, and frees the chart when it
 * leaves the document.
 */
class BarChart extends HTMLElement {
  /** @type {ReturnType<typeof draw> | undefined} */
  #chart;
  #redraw;

  /** @param {Bars} bars */
  constructor(bars) {
    super();
    this.#redraw = () => {
      const canvas = h("canvas", { role: "img", ariaLabel: bars.title });
      this.#chart?.destroy();
      fill(this, canvas);
      this.#chart = draw(canvas, bars);
    };
  }

  connectedCallback() {
    this.#redraw();
    addEventListener("themechange", this.#redraw);
  }

  disconnectedCallback() {
    removeEventListener("themechange", this.#redraw);
    this.#chart?.destroy();
  }
}
customElements.define("bar-chart", BarChart);

/** @param {Bars} bars */
export function barChart(bars) {
  const chart = new BarChart(bars);
  const height = bars.isHorizontal ? AXIS_AND_LEGEND_PIXELS + ROW_PIXELS * bars.labels.length : COLUMN_CHART_PIXELS;
  chart.style.height = `${height}px`;
  chart.classList.toggle("clickable", Boolean(bars.onChoose));
  return [chart, numbersOf(bars)];
}
