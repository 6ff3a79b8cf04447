/* The starts of the last few lines that were skipped, in case the next line makes them matter. */
#pragma once

#include "base/buf.h"
#include "trace/ceilings.h"

typedef struct {
    uint64_t number;
    size_t len;
    char text[SKIPPED_LINE_BYTES];
} SkippedLine;

/* The zero value is empty. */
typedef struct {
    SkippedLine *ring; /* of LINES_AT_END */
    uint64_t added, taken;
} SkippedLines;

void skipped_add(SkippedLines *lines, uint64_t number, Str text);

/* The oldest of the last `most` lines, which it forgets with all before it; NULL if there is none.
 */
const SkippedLine *skipped_take(SkippedLines *lines, size_t most);
void skipped_free(SkippedLines *lines);
