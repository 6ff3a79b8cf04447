/* Bar charts in the page's colours, by Chart.js. */
import { fill, h } from "../lib/dom.js";

const ROW_PIXELS = 28;
const AXIS_AND_LEGEND_PIXELS = 70;
const LABEL_MARGIN_PIXELS = 14;
const COLUMN_CHART_PIXELS = 260;

/**
 * @template [Row=any]
 * @typedef {object} Bars
 * @property {string} title
 * @property {Row[]} rows
 * @property {(row: Row) => string} label
 * @property {(row: Row) => string} [note] stands at the far end of a horizontal bar
 * @property {Series<Row>[]} series
 * @property {(value: number) => string} format
 * @property {boolean} [isHorizontal]
 * @property {number[]} [logTicks] makes the scale logarithmic, and the bars stand side by side
 * @property {number} [max]
 * @property {(row: Row) => void} [onChoose]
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
 * Chart.js gives each side's labels a quarter of the width, which on a phone cuts them off.
 * @param {import("chart.js").Scale} scale
 */
function widenForLabels(scale) {
  const widest = Math.max(...scale.getLabels().map((label) => scale.ctx.measureText(label).width));
  scale.width = Math.max(scale.width, Math.min(widest + LABEL_MARGIN_PIXELS, scale.chart.width / 2));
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
      [labelAxis]: {
        stacked: !bars.logTicks,
        grid: { display: false },
        ticks,
        afterFit: bars.isHorizontal ? widenForLabels : undefined,
      },
      [valueAxis]: valueScale(bars),
      ...(bars.note && {
        notes: {
          type: "category",
          axis: "y",
          position: "right",
          offset: true,
          labels: bars.rows.map(bars.note),
          grid: { display: false, drawBorder: false },
          ticks,
        },
      }),
    },
    onClick: (_, [bar]) => bar && bars.onChoose?.(bars.rows[bar.index]),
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
  const datasets = bars.series.map(({ name, colour, value }) => ({
    label: name,
    data: bars.rows.map(value),
    backgroundColor: themed(colour),
    maxBarThickness: 40,
    barPercentage: 0.95,
    categoryPercentage: 0.8,
  }));
  return new Chart(canvas, {
    type: "bar",
    data: { labels: bars.rows.map(bars.label), datasets },
    options: optionsFor(bars),
  });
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

/**
 * @template Row
 * @param {Bars<Row>} bars
 */
export function barChart(bars) {
  const chart = new BarChart(bars);
  const height = bars.isHorizontal ? AXIS_AND_LEGEND_PIXELS + ROW_PIXELS * bars.rows.length : COLUMN_CHART_PIXELS;
  chart.style.height = `${height}px`;
  chart.classList.toggle("clickable", Boolean(bars.onChoose));
  return chart;
}
