/* A job's ranks by host, each coloured by what happened to it. The legend says the same in words. */
import { h } from "../lib/dom.js";
import { count, counted, ranksText } from "../lib/format.js";
import { groupBy, largest, sum } from "../lib/rows.js";
import { panel } from "./parts.js";

/** @type {Record<ProcessState, string>} the most telling first */
const STATES = {
  culprit: "Culprit",
  failed: "Failed",
  waited: "Waited for another",
  stopped: "Stopped",
  finished: "Finished",
  unknown: "Unknown",
};
const MAX_NUMBERED_RANKS = 64;
/** Of more hosts, only those where something stands out are named. */
const MAX_NAMED_HOSTS = 16;
/** Beyond this, the hosts where nothing stands out are only counted. */
const MAX_RANKS_OF_ALL_HOSTS = 1024;
const MAX_DRAWN_RANKS = 8192;

/** @typedef {{first: number, last: number, host: string, state: ProcessState}} Run */

/** @param {Run[]} runs */
const sizeOf = (runs) => sum(runs, ({ first, last }) => last - first + 1);

/**
 * @param {ProcessGroup[]} processes
 * @returns {Run[]} in the order of their ranks
 */
function runsOf(processes) {
  const runs = processes.flatMap(({ host, state, ranks }) =>
    [...(ranks ?? "").matchAll(/(\d+)(?:-(\d+))?/g)].map(([, first, last = first]) => ({
      first: Number(first),
      last: Number(last),
      host: host ?? "",
      state,
    })),
  );
  return runs.sort((a, b) => a.first - b.first);
}

/**
 * @param {Run[]} runs in order
 * @returns {string} such as "0-332,334-511"
 */
function listOf(runs) {
  /** @type {number[][]} */
  const joined = [];
  for (const { first, last } of runs) {
    const previous = joined.at(-1);
    if (previous?.[1] === first - 1) previous[1] = last;
    else joined.push([first, last]);
  }
  return joined.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
}

/**
 * @param {string} host
 * @param {Run[]} runs
 * @param {boolean} isNumbered
 * @param {boolean} isNamed
 */
function hostBlock(host, runs, isNumbered, isNamed) {
  const cells = runs.map(({ first, last, state }) =>
    Array.from({ length: last - first + 1 }, (_, i) => {
      const title = `Rank ${first + i}${host && ` on ${host}`}: ${STATES[state].toLowerCase()}`;
      return h("span", { className: `rank ${state}`, title }, isNumbered && String(first + i));
    }),
  );
  const isGuilty = runs.some((run) => run.state === "culprit");
  return h(
    "div",
    isGuilty ? "host guilty" : "host",
    isNamed && h("p", {}, host || "unknown host"),
    h("div", {}, cells),
  );
}

/**
 * @param {Run[]} runs
 * @param {ProcessState} usual
 */
function picture(runs, usual) {
  const hosts = [...groupBy(runs, (run) => run.host)];
  /** @param {Run[]} own */
  const standsOut = (own) => own.some((run) => run.state !== usual);
  const isFew = sizeOf(runs) <= MAX_RANKS_OF_ALL_HOSTS;
  const drawn = hosts.filter(([, own]) => isFew || standsOut(own));
  const size = sum(drawn, ([, own]) => sizeOf(own));
  if (!size || size > MAX_DRAWN_RANKS) return null;
  const isNumbered = size <= MAX_NUMBERED_RANKS;
  /** @type {(host: [string, Run[]]) => boolean} */
  const isNamed = ([name, own]) =>
    hosts.length <= MAX_NAMED_HOSTS ? Boolean(name) || hosts.length > 1 : standsOut(own);
  const others = hosts.length - drawn.length;
  return [
    h(
      "div",
      { className: isNumbered ? "hosts numbered" : "hosts", role: "img", ariaLabel: "The ranks by host" },
      drawn.map(([host, own]) => hostBlock(host, own, isNumbered, isNamed([host, own]))),
    ),
    others > 0 && h("p", "more", `Not drawn: ${counted(others, "host")} with nothing but “${STATES[usual]}”.`),
  ];
}

/** @param {ProcessGroup[]} processes */
export function ranksPanel(processes) {
  const runs = runsOf(processes);
  if (sizeOf(runs) < 2) return null;
  const byState = groupBy(runs, (run) => run.state);
  const [[usual]] = largest([...byState.values()], sizeOf);
  const legend = Object.entries(STATES).map(([state, name]) => {
    const own = byState.get(state);
    return (
      own &&
      h(
        "li",
        {},
        h("span", `rank ${state}`),
        h("strong", {}, name, sizeOf(own) > 1 && ` (${count(sizeOf(own))})`),
        ranksText(listOf(own)),
      )
    );
  });
  const hosts = new Set(runs.map((run) => run.host).filter(Boolean)).size;
  return panel(
    "Ranks",
    counted(sizeOf(runs), "rank") + (hosts ? ` on ${counted(hosts, "host")}` : ""),
    picture(runs, usual.state),
    h("ul", "legend", legend),
  );
}
