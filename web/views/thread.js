/* #/threads/SOURCE/ID: one thread with every post; `post` scrolls to one. */
import { getThread } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { errorText, moment } from "../lib/format.js";
import { kindLink, originalLink, threadLink } from "../lib/links.js";
import { byline, crumb, heading, panel } from "../components/parts.js";
import { prose } from "../components/prose.js";
import { fixBadges, resolutionMark, threadByline, threadRows } from "../components/thread-card.js";

/**
 * Null if no post here is the answer: a duplicate's is in another issue, and a change may close an
 * issue without a word.
 * @param {WholeThread} thread
 */
function answeringPost({ id, resolution, answer }) {
  const isBareChange = resolution === "fixed" && answer?.post_number === 1;
  return answer?.thread_id === id && !isBareChange ? answer.post_number : null;
}

/**
 * @param {WholeThread} thread
 * @param {Answer} answer which is none of its posts
 */
function answerCard(thread, answer) {
  const { thread_id: id, post_number: post } = answer;
  const fixes = fixBadges(answer);
  return h(
    "article",
    "panel post solution",
    byline(resolutionMark(thread), id !== thread.id && threadLink({ ...thread, id }, `Whole answer in #${id}`, post)),
    prose(answer.blocks),
    fixes.length > 0 && h("footer", "row", fixes),
  );
}

/**
 * @param {WholeThread} thread
 * @param {Post} post
 */
function postCard(thread, post) {
  const answer = answeringPost(thread) === post.post_number && thread.answer;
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
          thread.answer && !answeringPost(thread) && answerCard(thread, thread.answer),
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
