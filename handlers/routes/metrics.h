/* Counters for Prometheus. Every label is a route, a status or a kind of ours, so their number is
 * fixed whatever clients send. The gauges of hosts and errors are follower/job_watch.h's. Counting
 * takes no lock. */
#pragma once

#include "http/route.h"
#include "trace/catalogue/catalogue.h"

typedef struct Metrics Metrics;

Metrics *metrics_new(Routes routes);
void metrics_free(Metrics *metrics);

void metrics_count_reply(const Exchange *exchange, double seconds);
void metrics_count_kind(Metrics *metrics, const Kind *kind);
void metrics_count_keeping(Metrics *metrics, bool is_kept);
