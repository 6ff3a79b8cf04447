/* GET /, /assets/{file} and /openapi.yaml: the files that are compiled in. */
#include "base/map.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"

/* The page shows strangers' text. Even if some of it became markup, it could run and fetch nothing.
 */
#define CONTENT_SECURITY_POLICY                                                         \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "         \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"

static const char *media_type(const char *file_name)
{
    static const struct {
        Str ending;
        const char *type;
    } types[] = {
        {S_INIT(".html"), "text/html; charset=utf-8"},
        {S_INIT(".css"), "text/css; charset=utf-8"},
        {S_INIT(".js"), "text/javascript; charset=utf-8"},
        {S_INIT(".svg"), "image/svg+xml"},
        {S_INIT(".yaml"), "application/yaml"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_ends_with(str_from(file_name), types[i].ending))
            return types[i].type;
    return "text/plain; charset=utf-8";
}

/* A browser keeps the file and asks each time whether it has changed, so an upgrade shows at once.
 */
static void reply_with_file(Exchange *exchange, const Asset *file)
{
    if (!file) {
        refuse(exchange, PROBLEM_NOT_FOUND, "The page has no such file. Load the page again.");
        return;
    }
    Str tag = arena_printf(&exchange->arena, "\"%s\"", hash_text(hash_str(file->content, 0)).text);
    bool is_unchanged = str_contains(request_header(exchange, "If-None-Match"), tag);
    reply_header(exchange, "ETag", tag.ptr);
    reply_header(exchange, "Cache-Control", "no-cache");
    reply_header(exchange, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    reply_header(exchange, "Referrer-Policy", "no-referrer");
    buf_add(&exchange->content, file->content); /* a 304 gives its length, and leaves it out */
    reply(exchange, is_unchanged ? 304 : 200, media_type(file->name));
}

void handle_page(Exchange *exchange)
{
    const Service *service = exchange->service;
    reply_with_file(exchange, asset_find(service->page, S("index.html")));
}

void handle_page_file(Exchange *exchange)
{
    const Service *service = exchange->service;
    const Str *parts = exchange->path_arguments;
    Str path = parts[1].len ? arena_printf(&exchange->arena, STR_FMT "/" STR_FMT, STR_ARG(parts[0]),
                                           STR_ARG(parts[1]))
                            : parts[0];
    reply_with_file(exchange, asset_find(service->page, path));
}

void handle_reference(Exchange *exchange)
{
    const Service *service = exchange->service;
    reply_with_file(exchange, service->reference);
}
