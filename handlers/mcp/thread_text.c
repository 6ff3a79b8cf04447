#include "handlers/mcp/thread_text.h"

#include "base/utf8.h"
#include "base/wrap.h"

#include <inttypes.h>

#define TITLE_BYTES 300
#define EXCERPT_BYTES 400
#define MAIN_POST_BYTES (4 * KIB)
#define OTHER_POST_BYTES KIB
#define THREAD_BYTES (8 * KIB) /* after which only the answer is added */

static void quote(Buf *out, Str text, size_t max_bytes)
{
    Str shown = utf8_truncate(text, max_bytes);
    indent_lines(out, "> ", shown);
    if (shown.len < text.len)
        buf_add(out, S("(cut short)\n"));
}

static void add_heading(Buf *out, const Thread *thread)
{
    buf_printf(out, "\nsource " STR_FMT ", id %" PRId64 ", %s\n", STR_ARG(thread->source),
               thread->id, resolution_name(thread->resolution));
    quote(out, thread->title, TITLE_BYTES);
    indent_lines(out, "> ", thread->answer.url.len ? thread->answer.url : thread->url);
}

void write_thread_names(Buf *out, Ranking ranking)
{
    buf_add(out, S("\n" STRANGERS_WORDS " For get_thread, in order:"));
    for (size_t i = 0; i < ranking.count; i++) {
        const Thread *thread = ranking.hits[i].thread;
        buf_printf(out, " source " STR_FMT ", id %" PRId64 "%s", STR_ARG(thread->source),
                   thread->id, i + 1 < ranking.count ? ";" : ".\n");
    }
}

void write_found_threads(Buf *out, Ranking ranking)
{
    buf_add(out, ranking.count ? S(STRANGERS_WORDS "\n") : S("No solved thread matches.\n"));
    for (size_t i = 0; i < ranking.count; i++) {
        const Thread *thread = ranking.hits[i].thread;
        add_heading(out, thread);
        if (thread->answer.excerpt.len)
            buf_add(out, S("Answer:\n"));
        quote(out, thread->answer.excerpt, EXCERPT_BYTES);
    }
}

void write_thread(Buf *out, const Thread *thread, const PostText *posts, size_t count)
{
    buf_add(out, S(STRANGERS_WORDS "\n"));
    add_heading(out, thread);
    size_t left_out = 0;
    for (const PostText *each = posts; each < posts + count; each++) {
        bool is_answer = each->post->number == thread->answer.post_number;
        if (!is_answer && out->len >= THREAD_BYTES) {
            left_out++;
            continue;
        }
        buf_printf(out, "\nPost %" PRId32 "%s%s:\n", each->post->number,
                   each->is_by_asker ? ", by the asker" : "", is_answer ? ", the answer" : "");
        quote(out, each->text, is_answer || each == posts ? MAIN_POST_BYTES : OTHER_POST_BYTES);
    }
    if (left_out)
        buf_printf(out, "\nPosts left out: %zu.\n", left_out);
}
