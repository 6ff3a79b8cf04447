/* A thread in a list, with the part of its answer that solves it. */
import { h, icon } from "../lib/dom.js";
import { day, inWords } from "../lib/format.js";
import { kindLink, outsideLink, threadLink } from "../lib/links.js";
import { badge, byline } from "./parts.js";
import { blocksOf, prose } from "./prose.js";

const MATCHES = { same_error: "Same error", same_kind: "Same kind", related: "Related" };
const RESOLUTIONS = { accepted: "Accepted answer", confirmed: "Confirmed by the asker", unresolved: "Unsolved" };

/** @param {Thread} thread */
export function resolutionMark({ resolution }) {
  if (resolution === "unresolved") return h("span", "unsolved", RESOLUTIONS[resolution]);
  return h("span", "solved", icon("check"), RESOLUTIONS[resolution]);
}

/** @param {Thread} thread */
export function threadByline(thread) {
  return byline(
    resolutionMark(thread),
    thread.source,
    day(thread.created_at),
    thread.kind !== "none" && kindLink(thread.kind),
  );
}

/** @param {Thread} thread */
function matchBadge({ match, reasons = [] }) {
  if (!match) return null;
  const mark = badge(MATCHES[match], match === "same_error" ? "accent" : "");
  mark.title = reasons.join(", ");
  return mark;
}

/**
 * @param {Thread} thread
 * @param {Answer} answer
 */
function answerOf(thread, answer) {
  return [
    prose(blocksOf(answer.excerpt)),
    h(
      "footer",
      {},
      answer.fixes.map((fix) => badge(inWords(fix), "good")),
      byline(
        answer.author && `by ${answer.author}`,
        threadLink(thread, "Whole answer", answer.post_number),
        outsideLink(answer.url, "On the forum"),
      ),
    ),
  ];
}

/**
 * @param {Thread[]} threads
 * @param {{showsMatch?: boolean}} [options]
 */
export function threadCards(threads, { showsMatch = false } = {}) {
  return h(
    "div",
    "threads",
    threads.map((thread) =>
      h(
        "article",
        "panel thread",
        h("header", {}, h("h3", {}, threadLink(thread)), showsMatch && matchBadge(thread)),
        threadByline(thread),
        thread.answer && answerOf(thread, thread.answer),
      ),
    ),
  );
}

/**
 * Titles alone, for browsing.
 * @param {Thread[]} threads
 */
export function threadRows(threads) {
  return h(
    "ul",
    "rows",
    threads.map((thread) => h("li", {}, h("h3", {}, threadLink(thread)), threadByline(thread))),
  );
}
