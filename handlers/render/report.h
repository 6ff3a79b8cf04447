/* What the text and the Markdown reports both say. Each string lives in the arena, and may hold a
 * stranger's text, which the report must still make harmless. */
#pragma once

#include "handlers/result.h"

#define REPORT_OTHER_ERRORS 4
#define REPORT_SKIPPED_FILES 4
#define REPORT_EXCERPTS 2 /* the threads after these get a title and a link */

/* "Failed: The GPU ran out of memory" */
Str report_headline(Arena *arena, const Diagnosis *diagnosis);

/* "rank 333 on gpu-041, GPU 5" */
Str report_culprit(Arena *arena, const Culprit *culprit);

/* "line 4 of rank0.log, rank 0, 3 times" */
Str report_position(Arena *arena, const LoggedError *error);

/* "train.py:31, in forward" */
Str report_frame(Arena *arena, const Frame *frame);

/* "Type: message", cut to a few lines. */
Str report_message(Arena *arena, const LoggedError *error);

typedef struct {
    Str items[REPORT_SKIPPED_FILES + 6];
    size_t count;
} ReportLines;

/* The errors beside the cause that had a part in the failure: "symptom, line 9: Type: message" */
ReportLines report_other_errors(Arena *arena, const Diagnosis *diagnosis);

const char *report_match(MatchLevel match);

/* Sentences about what was left out or is still missing, in the order to show them. */
ReportLines report_remarks(Arena *arena, const ClassifyResult *result);
