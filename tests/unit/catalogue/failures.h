/* Failures and diagnoses made without the parser, so that these tests see the catalogue alone. */
#pragma once

#include "trace/diagnosis.h"
#include "unit.h"

/* `frame` is "file:function:statement", or empty. */
static inline LoggedError *error_of(Arena *arena, Str text, Str frame)
{
    LoggedError *error = ARENA_NEW(arena, LoggedError, 1);
    *error = (LoggedError){.message = text, .process = {-1, -1, -1}};
    if (frame.len) {
        Frame *only = ARENA_NEW(arena, Frame, 1);
        only->file = str_cut(&frame, ':');
        only->function = str_cut(&frame, ':');
        only->statement = frame;
        error->frames = only;
        error->frame_count = 1;
    }
    return error;
}

static inline const RuleSet *candidates_of(Str line)
{
    static RuleSet candidates;
    prefilter_scan(catalogue_line_prefilter(), line, &candidates);
    return &candidates;
}

/* The first failure is the cause. */
static inline Diagnosis explained(Arena *arena, const LoggedError *errors, size_t count)
{
    Diagnosis diagnosis = {
        .kind = catalogue_classify(errors).kind,
        .cause = errors,
        .errors = errors,
        .error_count = count,
    };
    catalogue_explain(arena, &diagnosis);
    return diagnosis;
}
