#include "trace/input/skipped.h"

#include "base/alloc.h"

void skipped_add(SkippedLines *lines, uint64_t number, Str text)
{
    if (!lines->ring)
        lines->ring = xreallocarray(NULL, LINES_AT_END, sizeof *lines->ring);
    SkippedLine *line = &lines->ring[lines->added++ % LINES_AT_END];
    line->number = number;
    line->len = MIN(text.len, sizeof line->text);
    memcpy(line->text, text.ptr, line->len);
}

const SkippedLine *skipped_take(SkippedLines *lines, size_t most)
{
    lines->taken = MAX(lines->taken, lines->added - MIN(most, lines->added));
    return lines->taken < lines->added ? &lines->ring[lines->taken++ % LINES_AT_END] : NULL;
}

void skipped_free(SkippedLines *lines)
{
    free(lines->ring);
    *lines = (SkippedLines){0};
}
