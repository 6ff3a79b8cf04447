/* The lines around a job's errors, from any number of its reports. It lives in an arena. */
#pragma once

#include "base/json.h"
#include "trace/diagnosis.h"

#define EXCERPT_BYTES (64 * KIB)
#define EXCERPT_LINE_BYTES 1000

typedef struct {
    uint64_t number;
    Str text;
    bool is_in_error;
} ExcerptLine;

/* Two reports may each have a file of one name. */
typedef struct {
    Str name; /* empty for a paste */
    Str host; /* as its report gave it */
    ExcerptLine *lines;
    size_t line_count;
} ExcerptFile;

typedef struct {
    ExcerptFile *files;
    size_t file_count;
} JobExcerpt;

/* Cuts it to EXCERPT_BYTES, and sorts its files. The lines nearest the cause stay, then those
 * nearest the other errors, and then as many of each file as of any other. */
void excerpt_trim(JobExcerpt *excerpt, const Diagnosis *diagnosis);

/* Masks its secrets, and only then shortens its long lines, since half a secret may not show. */
void excerpt_mask(Arena *arena, JobExcerpt *excerpt);

/* The files of all the parts. The result borrows nothing. */
JobExcerpt excerpt_join(Arena *arena, const JobExcerpt *parts, size_t count);

/* As the API gives it, which is also how it is stored. The result borrows nothing. */
void emit_excerpt(Buf *out, const char *key, JobExcerpt excerpt);
JobExcerpt excerpt_from_json(Arena *arena, const json_t *json);
