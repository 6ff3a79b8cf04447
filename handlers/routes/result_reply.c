#include "handlers/routes/result_reply.h"

#include "handlers/render/jobs.h"
#include "handlers/render/json.h"
#include "handlers/render/markdown.h"
#include "handlers/render/text.h"

ResultFormat read_result_format(Exchange *exchange)
{
    static const char *const formats[] = {"json", "text", "markdown"};
    ResultFormat accepted = request_prefers(exchange, S("text/markdown")) ? RESULT_AS_MARKDOWN
                            : request_prefers(exchange, S("text/plain"))  ? RESULT_AS_TEXT
                                                                          : RESULT_AS_JSON;
    return (ResultFormat)param_choice(&exchange->params, "format", formats, COUNT_OF(formats),
                                      (int)accepted);
}

void reply_with_result(Exchange *exchange, ResultFormat format, const ClassifyResult *result,
                       const KeptJob *origin)
{
    if (format == RESULT_AS_MARKDOWN) {
        write_markdown(&exchange->content, result);
        reply(exchange, 200, "text/markdown; charset=utf-8");
    } else if (format == RESULT_AS_TEXT) {
        write_report(&exchange->content, result);
        reply(exchange, 200, "text/plain; charset=utf-8");
    } else {
        render_result(reply_json_begin(exchange), result);
        if (origin)
            render_job_origin(&exchange->content, origin);
        reply_json_end(exchange);
    }
}
