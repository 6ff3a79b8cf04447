/* The JSON that several routes and commands share. openapi.yaml describes it. A function without a
 * key writes fields into the object that is open. */
#pragma once

#include "base/emit.h"
#include "handlers/result.h"
#include "store/crawl/status.h"

void render_result(Buf *out, const ClassifyResult *result);
void render_thread(Buf *out, const Thread *thread);
void render_sources(Buf *out, const SourceStatus *sources, size_t count);
void render_index(Buf *out, IndexState index);
void render_time_taken(Buf *out, double seconds);

void render_threads(Buf *out, const char *key, const Thread *const *threads, size_t count);
void render_hits(Buf *out, const char *key, Ranking ranking);
