/* #/threads/SOURCE/ID: one thread with every post; `post` scrolls to one. */
import { getThread } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { errorText, moment } from "../lib/format.js";
import { kindLink, originalLink } from "../lib/links.js";
import { byline, crumb, heading, panel } from "../components/parts.js";
import { prose } from "../components/prose.js";
import { fixBadges, resolutionMark, threadByline, threadRows } from "../components/thread-card.js";

/**
 * @param {WholeThread} thread
 * @param {Post} post
 */
function postCard(thread, post) {
  const answer =
    thread.answer?.thread_id === thread.id && thread.answer.post_number === post.post_number && thread.answer;
  const fixes = answer ? fixBadges(answer) : [];
  const role = post.post_number === 1 ? "Question" : "Reply";
  return h(
    "article",
    { className: `panel post ${answer ? "solution" : ""}`, id: `post-${post.post_number}`, tabIndex: -1 },
    byline(
      h("strong", {}, post.author ?? role),
      moment(post.created_at),
      `#${post.post_number}`,
      answer && resolutionMark(thread),
    ),
    post.blocks.length ? prose(post.blocks) : h("p", "muted", "This post has no text."),
    fixes.length > 0 && h("footer", "row", fixes),
  );
}

/** @param {WholeThread["errors"]} errors */
function errorsPanel(errors) {
  return panel(
    "Errors in this thread",
    null,
    h(
      "ul",
      "rows",
      errors.map((error) => h("li", {}, h("p", "message", errorText(error)), byline(kindLink(error.kind)))),
    ),
  );
}

/** @type {View} */
export async function threadView({ parts: [source, id], query, signal }) {
  const thread = await getThread(source, id, signal);
  return {
    title: thread.title,
    content: h(
      "div",
      "stack",
      heading(
        thread.title || "Untitled",
        h("div", "row", threadByline(thread), byline(originalLink(thread.url))),
        crumb("threads", "Threads"),
      ),
      h(
        "div",
        "columns with-sidebar",
        h(
          "div",
          "stack",
          thread.posts.map((post) => postCard(thread, post)),
        ),
        h(
          "aside",
          "stack",
          thread.errors.length > 0 && errorsPanel(thread.errors),
          thread.similar.length > 0 && panel("Threads like it", null, threadRows(thread.similar)),
        ),
      ),
    ),
    onShown: () => document.getElementById(`post-${query.post}`)?.focus(),
  };
}
