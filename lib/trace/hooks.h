/* Where a caller can take part in the reading of a job. */
#pragma once

#include "base/str.h"

typedef struct {
    Str file;
    uint64_t number;
    Str text;
    bool is_in_error;
    bool may_be_error; /* what the hook of that name said of it */
} SeenLine;

/* Lines come cleaned, and are valid during the call. */
typedef struct {
    /* Is this line an error, though the catalogue would pass it over? The first is asked once for
     * many lines, of their text with every digit made a 0. If it is NULL or says no, the second is
     * not asked. */
    bool (*may_be_error)(void *context, Str template);
    bool (*is_error)(void *context, Str line);
    /* Sees every line, in order. May be NULL. */
    void (*on_line)(void *context, const SeenLine *line);
    void *context;
} AnalyserHooks;
