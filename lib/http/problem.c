#include "http/problem.h"

#include "base/log.h"
#include "base/utf8.h"

#include <microhttpd.h>
#include <stdarg.h>
#include <stdio.h>

#define RETRY_AFTER_SECONDS "2"
#define STATUS_CLIENT_GONE 499 /* as nginx logs it */
#define MAX_ECHOED_BYTES 60

static const struct {
    const char *code;
    unsigned status;
} problems[] = {
    [PROBLEM_EMPTY_PASTE] = {"empty_paste", 400},
    [PROBLEM_INVALID_OPTION] = {"invalid_option", 400},
    [PROBLEM_INVALID_JSON] = {"invalid_json", 400},
    [PROBLEM_INVALID_BODY] = {"invalid_body", 400},
    [PROBLEM_UNAUTHORIZED] = {"unauthorized", 401},
    [PROBLEM_INVALID_SIGNATURE] = {"invalid_signature", 401},
    [PROBLEM_FORBIDDEN] = {"forbidden", 403},
    [PROBLEM_NOT_FOUND] = {"not_found", 404},
    [PROBLEM_METHOD_NOT_ALLOWED] = {"method_not_allowed", 405},
    [PROBLEM_TOO_LARGE] = {"too_large", 413},
    [PROBLEM_UNSUPPORTED_ENCODING] = {"unsupported_encoding", 415},
    [PROBLEM_NOT_A_LOG] = {"not_a_log", 415},
    [PROBLEM_INTERNAL] = {"internal_error", 500},
    [PROBLEM_OVERLOADED] = {"overloaded", 503},
    [PROBLEM_NOT_READY] = {"not_ready", 503},
    [PROBLEM_DATABASE_UNAVAILABLE] = {"database_unavailable", 503},
};

void emit_problem(Buf *out, Problem problem, Str detail)
{
    emit_count(out, "status", problems[problem].status);
    emit_name(out, "title", MHD_get_reason_phrase_for(problems[problem].status));
    emit_text(out, "detail", detail);
    emit_name(out, "code", problems[problem].code);
}

void refuse(Exchange *exchange, Problem problem, const char *format, ...)
{
    if (exchange->status)
        return;
    char detail[2 * KIB];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    Buf *out = &exchange->content;
    buf_free(out);
    emit_object(out, NULL);
    emit_problem(out, problem, str_from(detail));
    emit_name(out, "request_id", exchange->id);
    emit_end_document(out);

    if (problems[problem].status == MHD_HTTP_SERVICE_UNAVAILABLE)
        reply_header(exchange, MHD_HTTP_HEADER_RETRY_AFTER, RETRY_AFTER_SECONDS);
    reply(exchange, problems[problem].status, "application/problem+json");
}

void refuse_for_store(Exchange *exchange, const Error *error)
{
    switch (error->code) {
    case ERROR_NOT_FOUND:
        refuse(exchange, PROBLEM_NOT_FOUND, "%s", error->message);
        return;
    case ERROR_INVALID:
        refuse(exchange, PROBLEM_INVALID_OPTION, "%s", error->message);
        return;
    case ERROR_UNAVAILABLE:
        refuse(exchange, PROBLEM_DATABASE_UNAVAILABLE,
               "This route needs the database, which cannot be reached. Try again shortly; "
               "/classify and /search work meanwhile.");
        break;
    case ERROR_FAILED:
        refuse(exchange, PROBLEM_INTERNAL,
               "The database refused the query. The service's log has the reason, under this "
               "request's id.");
        break;
    }
    log_warning("store_failed", "request_id", exchange->id, "reason", error->message);
}

void refuse_for_memory(Exchange *exchange)
{
    refuse(exchange, PROBLEM_OVERLOADED,
           "The requests under way need more memory than --request-memory allows. Try again "
           "shortly. A log costs least as the raw body, and plain or gzipped.");
}

void refuse_for_hang_up(Exchange *exchange)
{
    if (!exchange->status)
        reply(exchange, STATUS_CLIENT_GONE, NULL);
}

Str params_complaint(const Params *params)
{
    Buf given = {0};
    json_write(&given, param_json(params, params->bad_name));
    Str shown = utf8_truncate(buf_str(&given), MAX_ECHOED_BYTES);
    Str complaint =
        arena_printf(params->arena, "`%s` must be " STR_FMT "%s" STR_FMT "%s.", params->bad_name,
                     STR_ARG(params->expected), given.len ? ", not " : "", STR_ARG(shown),
                     shown.len < given.len ? "…" : "");
    buf_free(&given);
    return complaint;
}

bool options_are_valid(Exchange *exchange)
{
    if (!exchange->params.bad_name)
        return true;
    refuse(exchange, PROBLEM_INVALID_OPTION, "%s", params_complaint(&exchange->params).ptr);
    return false;
}
