/* Where a caller can take part in the reading of a job. */
#pragma once

#include "base/str.h"

/* Each function may be NULL. Lines come cleaned, and are valid during the call. */
typedef struct {
    /* Is this line an error, though the catalogue would pass it over? */
    bool (*is_error)(void *context, Str line);
    /* Sees every line, in order. */
    void (*on_line)(void *context, Str file, uint64_t number, Str text, bool is_in_error);
    void *context;
} AnalyserHooks;
