/* POST /classify */
#include "handlers/render/json.h"
#include "handlers/render/markdown.h"
#include "handlers/render/text.h"
#include "handlers/request/classify_options.h"
#include "handlers/routes/handlers.h"
#include "http/problem.h"

enum { AS_JSON, AS_TEXT, AS_MARKDOWN };

static int read_format(Exchange *exchange)
{
    static const char *const formats[] = {"json", "text", "markdown"};
    return param_choice(&exchange->params, "format", formats, COUNT_OF(formats),
                        request_prefers(exchange, S("text/markdown")) ? AS_MARKDOWN
                        : request_prefers(exchange, S("text/plain"))  ? AS_TEXT
                                                                      : AS_JSON);
}

void handle_classify(Exchange *exchange)
{
    Paste *paste = paste_complete(exchange);
    if (!paste)
        return;
    ClassifyOptions options = read_classify_options(&exchange->params);
    int format = read_format(exchange);
    if (!options_are_valid(exchange))
        return;
    if (!is_answerable(&options, paste)) {
        refuse(exchange, PROBLEM_EMPTY_PASTE, EMPTY_PASTE_DETAIL);
        return;
    }
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    ClassifyResult result =
        classify_paste(exchange->service, &exchange->arena, index, &options, paste);
    if (format == AS_MARKDOWN) {
        write_markdown(&exchange->content, &result);
        reply(exchange, 200, "text/markdown; charset=utf-8");
    } else if (format == AS_TEXT) {
        write_report(&exchange->content, &result);
        reply(exchange, 200, "text/plain; charset=utf-8");
    } else {
        render_result(reply_json_begin(exchange), &result);
        reply_json_end(exchange);
    }
    snapshot_release(index.snapshot);
}
