/* What a file shows of life after an error. */
#pragma once

#include "trace/job/timeline.h"

/* Standard output is buffered, so this many lines that were written before an error may follow it.
 */
#define BUFFERED_LINES 400

/* `later` is the writer's next error. Does that close the matter of `pending`? */
Sequel sequel_before(const Timeline *timeline, const Writer *writer, const PendingError *pending,
                     const PendingError *later);

/* The file has ended. */
Sequel sequel_at_end(const Timeline *timeline, const Writer *writer, const PendingError *pending);
