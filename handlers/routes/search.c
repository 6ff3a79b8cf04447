/* GET /search */
#include "search/rank/search.h"
#include "handlers/render/json.h"
#include "handlers/request/classify_options.h"
#include "handlers/request/filters.h"
#include "handlers/routes/handlers.h"

#include <inttypes.h>
#include <math.h>

#define DEFAULT_THREADS 10
#define MAX_QUERY_BYTES (32 * KIB) /* all that a request line can hold */
#define MAX_CURSOR_BYTES 512

/* A cursor is the last hit: its score in these parts of 1, its id and its source. */
#define SCORE_PARTS 1000000000000

static Str cursor_after(Arena *arena, const Hit *last)
{
    return arena_printf(arena, "%lld.%" PRId64 "." STR_FMT,
                        llround((double)last->score * SCORE_PARTS), last->thread->id,
                        STR_ARG(last->thread->source));
}

/* NULL for the first page. */
static const SearchPlace *read_cursor(Params *params)
{
    Str cursor = param_text(params, "cursor", MAX_CURSOR_BYTES);
    if (!cursor.len)
        return NULL;
    SearchPlace *place = ARENA_NEW(params->arena, SearchPlace, 1);
    int64_t score = 0;
    if (!str_to_int(str_cut(&cursor, '.'), &score) ||
        !str_to_int(str_cut(&cursor, '.'), &place->id) || !cursor.len)
        params_reject(params, "cursor", S("the `next` of an earlier page of this search"));
    place->score = (float)((double)score / SCORE_PARTS);
    place->source = cursor;
    return place;
}

void handle_search(Exchange *exchange)
{
    Params *params = &exchange->params;
    Str words = str_trim(param_text(params, "q", MAX_QUERY_BYTES));
    RankOptions options = read_rank_options(params, DEFAULT_THREADS);
    options.kind = read_kind(params);
    const SearchPlace *after = read_cursor(params);
    if (!words.len)
        params_reject(params, "q", S("the words to search for, as in /search?q=out+of+memory"));
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    double began_at = steady_seconds();
    SearchPage page = search_words(&exchange->arena, index.snapshot, words, options, after);
    double seconds = steady_seconds() - began_at;
    Ranking ranking = page.ranking;
    Str next = page.has_more && ranking.count
                   ? cursor_after(&exchange->arena, &ranking.hits[ranking.count - 1])
                   : S("");
    Buf *out = reply_json_begin(exchange);
    render_hits(out, "threads", ranking);
    emit_count(out, "total", page.total);
    emit_text_or_null(out, "next", next);
    render_index(out, index);
    render_time_taken(out, seconds);
    reply_json_end(exchange);
    snapshot_release(index.snapshot);
}
