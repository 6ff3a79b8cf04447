/* GET /search */
#include "handlers/render/json.h"
#include "handlers/request/classify_options.h"
#include "handlers/request/filters.h"
#include "handlers/routes/handlers.h"

#define DEFAULT_THREADS 10
#define MAX_QUERY_BYTES (32 * KIB) /* all that a request line can hold */

void handle_search(Exchange *exchange)
{
    Params *params = &exchange->params;
    Str words = str_trim(param_text(params, "q", MAX_QUERY_BYTES));
    RankOptions options = read_rank_options(params, DEFAULT_THREADS);
    options.kind = read_kind(params);
    if (!words.len)
        params_reject(params, "q", S("the words to search for, as in /search?q=out+of+memory"));
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    double began_at = steady_seconds();
    Ranking ranking = rank_words(&exchange->arena, index.snapshot, words, options);
    double seconds = steady_seconds() - began_at;
    Buf *out = reply_json_begin(exchange);
    render_hits(out, "threads", ranking);
    render_index(out, index);
    render_time_taken(out, seconds);
    reply_json_end(exchange);
    snapshot_release(index.snapshot);
}
