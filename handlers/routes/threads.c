/* GET /threads and GET /threads/{source}/{id} */
#include "handlers/render/blocks.h"
#include "handlers/render/json.h"
#include "handlers/request/filters.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"
#include "stats/listing.h"
#include "thread/derived/occurrences.h"

#include <inttypes.h>

#define DEFAULT_PAGE 50
#define MAX_PAGE 200
#define MAX_CURSOR_BYTES 512
#define SIMILAR_THREADS 5

static const char *const sort_names[] = {[SORT_NEWEST] = "newest",
                                         [SORT_OLDEST] = "oldest",
                                         [SORT_VIEWS] = "views",
                                         [SORT_HELPFUL] = "helpful"};

/* A cursor is the last thread's place, and the order that it is a place in. */
static Str cursor_after(Arena *arena, const Thread *last, ThreadSort sort)
{
    SortKey place = sort_key_of(last, sort);
    return arena_printf(arena, "%s.%" PRId64 ".%" PRId64 "." STR_FMT, sort_names[sort], place.value,
                        place.id, STR_ARG(place.source));
}

/* Reads the order too, which a cursor implies. NULL for the first page. */
static const SortKey *read_cursor(Params *params, ThreadSort *sort)
{
    Str cursor = param_text(params, "cursor", MAX_CURSOR_BYTES);
    bool is_given = cursor.len;
    int its_sort = str_index_in(str_cut(&cursor, '.'), sort_names, COUNT_OF(sort_names));
    *sort = (ThreadSort)param_choice(params, "sort", sort_names, COUNT_OF(sort_names),
                                     its_sort < 0 ? SORT_NEWEST : its_sort);
    SortKey *place = ARENA_NEW(params->arena, SortKey, 1);
    if (its_sort == (int)*sort && str_to_int(str_cut(&cursor, '.'), &place->value) &&
        str_to_int(str_cut(&cursor, '.'), &place->id) && cursor.len) {
        place->source = cursor;
        return place;
    }
    if (is_given)
        params_reject(params, "cursor", S("the `next` of an earlier page with the same `sort`"));
    return NULL;
}

void handle_threads(Exchange *exchange)
{
    Params *params = &exchange->params;
    ThreadFilter filter = read_thread_filter(params);
    size_t limit = (size_t)param_int(params, "limit", 1, MAX_PAGE, DEFAULT_PAGE);
    ThreadSort sort = SORT_NEWEST;
    const SortKey *after = read_cursor(params, &sort);
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    Listing page = list_threads(&exchange->arena, index.snapshot, &filter, sort, after, limit);
    Str next =
        page.has_more ? cursor_after(&exchange->arena, page.threads[page.count - 1], sort) : S("");
    Buf *out = reply_json_begin(exchange);
    render_threads(out, "threads", page.threads, page.count);
    emit_count(out, "total", page.total);
    emit_text_or_null(out, "next", next);
    reply_json_end(exchange);
    snapshot_release(index.snapshot);
}

static void render_posts(Buf *out, Arena *arena, const PostText *texts, size_t count)
{
    emit_list(out, "posts");
    for (const PostText *text = texts; text < texts + count; text++) {
        emit_object(out, NULL);
        emit_int(out, "post_number", text->post->number);
        emit_text_or_null(out, "author", text->post->author);
        emit_instant(out, "created_at", text->post->created_at);
        RichText shown = rich_text_of(arena, text->blocks, text->block_count);
        emit_text(out, "text", shown.text);
        render_blocks(out, shown.text, shown.marks);
        emit_end_object(out);
    }
    emit_end_list(out);
}

static void render_occurrences(Buf *out, const Occurrence *occurrences, size_t count)
{
    emit_list(out, "errors");
    for (size_t i = 0; i < count; i++) {
        const LoggedError *error = occurrences[i].error;
        emit_object(out, NULL);
        emit_text_or_null(out, "type", error->type);
        emit_text(out, "message", error->message);
        emit_name(out, "kind", error->kind->id);
        emit_name(out, "fingerprint", fingerprint_text(error).text);
        emit_positive(out, "post_number", occurrences[i].post_number);
        emit_end_object(out);
    }
    emit_end_list(out);
}

static void reply_with_thread(Exchange *exchange, IndexState index, const Thread *thread,
                              const Topic *topic)
{
    Arena *arena = &exchange->arena;
    const PostText *texts = post_texts(arena, topic);
    size_t occurrence_count = 0;
    const Occurrence *occurrences = thread_occurrences(arena, topic, texts, &occurrence_count);
    Ranking similar =
        rank_similar(arena, index.snapshot, thread, (RankOptions){.limit = SIMILAR_THREADS});

    Buf *out = reply_json_begin(exchange);
    render_thread(out, thread);
    render_posts(out, arena, texts, topic->post_count);
    render_occurrences(out, occurrences, occurrence_count);
    render_hits(out, "similar", similar);
    reply_json_end(exchange);
}

void handle_thread(Exchange *exchange)
{
    IndexState index;
    if (!open_index(exchange, &index))
        return;
    int64_t id = 0;
    const Thread *thread = str_to_int(exchange->path_arguments[1], &id)
                               ? snapshot_find(index.snapshot, exchange->path_arguments[0], id)
                               : NULL;
    Topic topic;
    Error error;
    if (!thread)
        refuse(exchange, PROBLEM_NOT_FOUND,
               "There is no such thread. Use the `source` and `id` of one that /threads lists.");
    else if (!load_topic(exchange->service, &exchange->arena, index, thread, &topic, &error))
        refuse_for_store(exchange, &error);
    else
        reply_with_thread(exchange, index, thread, &topic);
    snapshot_release(index.snapshot);
}
