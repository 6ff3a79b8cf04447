#include "server/routes.h"

#include "handlers/routes/handlers.h"

/* clang-format off */
static const Route table[] = {
    {"POST", "/classify",              handle_classify,      LANE_INLINE, .reader = &paste_reader},
    {"POST", "/classify/batch",        handle_batch,         LANE_BULK},
    {"GET",  "/search",                handle_search,        LANE_INLINE},
    {"GET",  "/threads",               handle_threads,       LANE_BULK},
    {"GET",  "/threads/{source}/{id}", handle_thread,        LANE_DATABASE},
    {"GET",  "/kinds",                 handle_kinds,         LANE_BULK},
    {"GET",  "/kinds/{kind}",          handle_kind,          LANE_BULK},
    {"GET",  "/stats",                 handle_stats,         LANE_BULK},
    {"GET",  "/stats/fixes",           handle_fix_stats,     LANE_BULK},
    {"GET",  "/stats/failures",        handle_failure_stats, LANE_DATABASE},
    {"GET",  "/stats/labels",          handle_label_stats,   LANE_DATABASE},
    {"GET",  "/stats/errors",          handle_error_stats,   LANE_DATABASE},
    {"GET",  "/stats/hosts",           handle_host_stats,    LANE_DATABASE},
    {"GET",  "/jobs",                  handle_jobs,          LANE_DATABASE},
    {"GET",  "/jobs/{id}",             handle_job,           LANE_DATABASE},
    {"DELETE", "/jobs/{id}",           handle_job_deletion,  LANE_DATABASE, .edits = true},
    {"GET",  "/notes",                 handle_notes,         LANE_DATABASE},
    {"POST", "/notes",                 handle_note_creation, LANE_DATABASE, .edits = true},
    {"GET",  "/notes/{id}",            handle_note,          LANE_DATABASE},
    {"PUT",  "/notes/{id}",            handle_note_replacement, LANE_DATABASE, .edits = true},
    {"DELETE", "/notes/{id}",          handle_note_deletion, LANE_DATABASE, .edits = true},
    {"GET",  "/sources",               handle_sources,       LANE_DATABASE},
    {"POST", "/mcp",                   handle_mcp,           LANE_BULK, .checks_origin = true},
    {"POST", "/webhooks/discourse",    handle_webhook,       LANE_DATABASE, .is_public = true},
    {"GET",  "/healthz",               handle_health,        LANE_INLINE, .is_public = true, .is_probe = true},
    {"GET",  "/readyz",                handle_readiness,     LANE_INLINE, .is_public = true, .is_probe = true},
    {"GET",  "/metrics",               handle_metrics,       LANE_INLINE, .is_probe = true},
    {"GET",  "/openapi.yaml",          handle_reference,     LANE_INLINE},
    {"GET",  "/",                      handle_page,          LANE_INLINE, .is_public = true},
    {"GET",  "/assets/{file}",         handle_page_file,     LANE_INLINE, .is_public = true},
    {"GET",  "/assets/{folder}/{file}", handle_page_file,    LANE_INLINE, .is_public = true},
};
/* clang-format on */

const Routes routes = {table, COUNT_OF(table)};
