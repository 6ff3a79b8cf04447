/* The memory that all requests together may add to the process: --request-memory.
 *
 * What waits on a client, a held body or an unread reply, is counted and may take a quarter. What
 * work takes cannot be counted, since a decompressor's window is as large as its input says. So it
 * is measured: the resident size now, less the size when work last began. Work stops at three
 * quarters, which leaves the rest for what grows between two looks. */
#pragma once

#include "http/exchange.h"

void memory_set_limit(uint64_t bytes);

/* Has the exchange hold this many bytes in all; false if they do not fit. Up to BODY_SLICE always
 * do, as part of what a connection costs. */
bool memory_hold(Exchange *exchange, size_t bytes);

/* Around each request that has, or waits for, a worker. */
void memory_begin_work(void);
void memory_end_work(void);

/* Is less than half in use? */
bool memory_has_room(void);

/* For a step that cannot stop half way, and takes at most `bytes`. Reserving none asks whether work
 * may go on. False, with nothing reserved, if it may not. */
MUST_CHECK bool memory_reserve(size_t bytes);
void memory_unreserve(size_t bytes);
