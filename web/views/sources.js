/* #/sources: each source and how far its mirror has come, kept current while the view is open. */
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, counted, duration, moment, percent } from "../lib/format.js";
import { outsideLink, viewAddress } from "../lib/links.js";
import { updateNotice } from "../components/notice.js";
import { badge, byline, heading, meter, panel } from "../components/parts.js";
import { codeBlock } from "../components/prose.js";
import { refresh } from "../lib/router.js";
import { errorState } from "../components/states.js";

const POLL_MS = 3000;

/** @type {Record<Source["state"], Parameters<typeof badge>>} */
const STATES = {
  imported: ["Imported"],
  crawling: ["First crawl", "accent"],
  paused: ["Paused", "warn"],
  syncing: ["Syncing", "accent"],
  idle: ["Up to date", "good"],
  failing: ["Failing", "bad"],
};

/** @param {Source} source */
function progressOf({ name, type, state, threads, queued, eta_seconds }) {
  const isMoving = state === "crawling" || state === "syncing";
  return h(
    "div",
    "sync",
    meter(threads, threads + queued, `The mirror of ${name}`),
    byline(
      `${counted(queued, type === "github" ? "issue" : "topic")} to fetch`,
      isMoving && eta_seconds ? `about ${duration(eta_seconds)} left` : null,
      state === "paused" && "no process is fetching them",
    ),
  );
}

/** @param {Source} source */
function sourcePanel(source) {
  return panel(
    source.name,
    source.stale ? badge("Out of date", "warn") : badge(...STATES[source.state]),
    byline(
      h("a", { href: viewAddress("threads", { source: source.name }) }, counted(source.threads, "thread")),
      source.threads > 0 && `${count(source.resolved)} resolved (${percent(source.resolved / source.threads)})`,
      source.last_sync_at && `synced ${moment(source.last_sync_at)}`,
      outsideLink(source.url, source.url),
    ),
    source.queued > 0 && progressOf(source),
    source.waiting_until &&
      h("p", "callout warn", `Its rate limit asks for a pause until ${moment(source.waiting_until)}.`),
    source.last_error && h("p", "callout bad", source.last_error),
  );
}

function noSources() {
  return panel(
    "No source yet",
    null,
    h(
      "div",
      "prose",
      h(
        "p",
        {},
        "The service is answering from its built-in examples. To mirror a Discourse forum, start it with one:",
      ),
      codeBlock("precedent serve --forum https://discuss.pytorch.org"),
      h("p", {}, "Or with a repository, whose issues it then mirrors:"),
      codeBlock("precedent serve --github pytorch/pytorch"),
      h("p", {}, "Or load topics that you already have:"),
      codeBlock("precedent import --source https://forum.example topics.jsonl"),
    ),
  );
}

/** @type {View} */
export async function sourcesView({ signal }) {
  const list = h("div", "stack");
  let shown = "";
  /** @param {Replies["sources"]} reply */
  const show = ({ sources }) => {
    if (JSON.stringify(sources) === shown) return; // drawing it again would take the focus away
    if (shown) updateNotice();
    fill(list, sources.length ? sources.map(sourcePanel) : noSources());
    shown = JSON.stringify(sources);
  };
  /** @param {unknown} error */
  const showError = (error) => {
    shown = "";
    if (!signal.aborted) fill(list, errorState(error, refresh));
  };
  const poll = () =>
    setTimeout(async () => {
      if (!document.hidden) await get("sources", {}, signal).then(show, showError);
      if (!signal.aborted) poll();
    }, POLL_MS);

  show(await get("sources", {}, signal));
  poll();
  return {
    title: "Sources",
    content: h(
      "div",
      "stack narrow",
      heading("Sources", "The forums and repositories that answers come from, and how far each mirror has come."),
      list,
    ),
  };
}
