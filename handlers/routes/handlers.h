/* One function for each route. A handler checks the request, calls lib/, and renders. */
#pragma once

#include "http/route.h"

extern const BodyReader paste_reader;

void handle_classify(Exchange *exchange);
void handle_batch(Exchange *exchange);
void handle_search(Exchange *exchange);
void handle_threads(Exchange *exchange);
void handle_thread(Exchange *exchange);
void handle_kinds(Exchange *exchange);
void handle_kind(Exchange *exchange);
void handle_stats(Exchange *exchange);
void handle_fix_stats(Exchange *exchange);
void handle_failure_stats(Exchange *exchange);
void handle_label_stats(Exchange *exchange);
void handle_error_stats(Exchange *exchange);
void handle_host_stats(Exchange *exchange);
void handle_jobs(Exchange *exchange);
void handle_job(Exchange *exchange);
void handle_job_deletion(Exchange *exchange);
void handle_notes(Exchange *exchange);
void handle_note(Exchange *exchange);
void handle_note_creation(Exchange *exchange);
void handle_note_replacement(Exchange *exchange);
void handle_note_deletion(Exchange *exchange);
void handle_sources(Exchange *exchange);
void handle_mcp(Exchange *exchange);
void handle_webhook(Exchange *exchange);
void handle_health(Exchange *exchange);
void handle_readiness(Exchange *exchange);
void handle_metrics(Exchange *exchange);
void handle_page(Exchange *exchange);
void handle_page_file(Exchange *exchange);
void handle_reference(Exchange *exchange);
