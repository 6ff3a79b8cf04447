/* The threads for a diagnosis. Those that it leaves out can be added below, without disturbing the rest. */
import { fill, h } from "../lib/dom.js";
import { count, counted } from "../lib/format.js";
import { oneAtATime } from "./buttons.js";
import { panel, sectionTitle } from "./parts.js";
import { emptyState, errorCallout } from "./states.js";
import { threadCards } from "./thread-card.js";

const MAX_THREADS = 50; // the service's limit
const RELATED_THREADS = 10;

/** @param {Diagnosis} diagnosis */
function bestThreads({ error, threads }) {
  const isResolved = threads.some((thread) => thread.match === "same_error" && thread.answer);
  const title = isResolved ? "Resolved before" : error ? "The nearest threads" : "Threads with these words";
  if (threads.length) return h("section", {}, sectionTitle(title), threadCards(threads, { showsMatch: true }));
  return panel(
    "Threads",
    null,
    error
      ? emptyState("No precedent", "No resolved thread is about this error, or near enough to help.")
      : emptyState("Nothing similar", "If the job did fail, send the end of its log, or its exit code."),
  );
}

/**
 * A button that gives way to more threads.
 * @param {string} label
 * @param {string} title
 * @param {() => Promise<{threads: Thread[], aside?: Child}>} load
 */
function offer(label, title, load) {
  const opener = h("button", { type: "button", className: "button" }, label);
  const section = h("section", "offer", opener);
  opener.onclick = oneAtATime(opener, async () => {
    try {
      const { threads, aside } = await load();
      const list = threads.length ? threadCards(threads, { showsMatch: true }) : h("p", "muted", "None was found.");
      fill(section, sectionTitle(title, aside), list);
      Object.assign(section.querySelector("h2") ?? section, { tabIndex: -1 }).focus();
    } catch (error) {
      opener.nextSibling?.remove();
      opener.after(errorCallout(error));
    }
  });
  return section;
}

/** @param {JobReport} report */
export function precedents({ diagnosis, ask }) {
  const { error, threads: shown, unresolved_matches: unresolvedCount } = diagnosis;
  if (diagnosis.outcome === "succeeded" && !shown.length) return null;
  const unresolved = async () => {
    const reply = await ask({ resolved_only: false, limit: MAX_THREADS });
    const threads = reply.threads.filter((thread) => !thread.answer && thread.match === "same_error");
    return {
      threads,
      aside: threads.length < unresolvedCount && `${count(threads.length)} of ${count(unresolvedCount)}`,
    };
  };
  const related = async () => {
    const reply = await ask({ related: true, limit: shown.length + RELATED_THREADS });
    /** @param {Thread} thread */
    const isShown = (thread) => shown.some(({ source, id }) => source === thread.source && id === thread.id);
    return { threads: reply.threads.filter((thread) => !isShown(thread)), aside: "some may not help" };
  };
  return [
    bestThreads(diagnosis),
    h(
      "div",
      "offers",
      unresolvedCount > 0 &&
        offer(`Show ${counted(unresolvedCount, "unresolved thread")}`, "Unresolved threads", unresolved),
      error && offer("Show related threads", "Related threads", related),
    ),
  ];
}
