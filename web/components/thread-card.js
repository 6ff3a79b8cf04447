/* A thread in a list, with the part of its answer that solves it. */
import { h, icon } from "../lib/dom.js";
import { day, inWords, RESOLUTIONS } from "../lib/format.js";
import { kindLink, originalLink, outsideLink, threadLink } from "../lib/links.js";
import { badge, byline } from "./parts.js";
import { prose } from "./prose.js";

const MATCHES = { same_error: "Same error", same_kind: "Same kind", related: "Related" };

/** @param {Thread} thread */
export function resolutionMark({ resolution }) {
  if (resolution === "unresolved") return h("span", "unresolved", RESOLUTIONS[resolution]);
  return h("span", "resolved", icon("check"), RESOLUTIONS[resolution]);
}

/** @param {Thread} thread */
export function threadByline(thread) {
  return byline(
    resolutionMark(thread),
    thread.source,
    day(thread.created_at),
    thread.duplicate_of !== null && [
      "Duplicate of ",
      threadLink({ ...thread, id: thread.duplicate_of }, `#${thread.duplicate_of}`),
    ],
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

/** @param {Answer} answer */
export function fixBadges({ fixes, change }) {
  return [
    ...fixes.map((fix) => badge(inWords(fix), "good")),
    change?.version && badge(`Fixed in ${change.version}`, "good"),
    outsideLink(change?.url, "The change"),
  ].filter(Boolean);
}

/**
 * @param {Thread} thread
 * @param {Answer} answer
 */
function answerOf(thread, answer) {
  return [
    prose(answer.blocks),
    h(
      "footer",
      {},
      fixBadges(answer),
      byline(
        answer.author && `by ${answer.author}`,
        threadLink({ ...thread, id: answer.thread_id }, "Whole answer", answer.post_number),
        originalLink(answer.url),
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
