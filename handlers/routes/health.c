/* GET /healthz and GET /readyz. Neither depends on the database: a replica that has its index can
 * answer, and restarting it during an outage would lose that index. */
#include "handlers/render/json.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"

void handle_health(Exchange *exchange)
{
    Buf *out = reply_json_begin(exchange);
    emit_name(out, "status", "alive");
    emit_name(out, "version", PRECEDENT_VERSION);
    reply_json_end(exchange);
}

void handle_readiness(Exchange *exchange)
{
    const Service *service = exchange->service;
    IndexState index;
    if (stop_requested(service->stop)) {
        refuse(exchange, PROBLEM_NOT_READY, "The service is shutting down. Use another replica.");
    } else if (open_index(exchange, &index)) {
        Buf *out = reply_json_begin(exchange);
        emit_name(out, "status", "ready");
        render_index(out, index);
        emit_bool(out, "database", index.status.is_connected);
        reply_json_end(exchange);
        snapshot_release(index.snapshot);
    }
}
