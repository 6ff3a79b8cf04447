/* GET /sources */
#include "handlers/render/json.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"

void handle_sources(Exchange *exchange)
{
    const Service *service = exchange->service;
    const SourceStatus *sources = NULL;
    size_t count = 0;
    Error error;
    if (!sources_status(service->store, &exchange->arena, &sources, &count, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    render_sources(reply_json_begin(exchange), sources, count);
    reply_json_end(exchange);
}
