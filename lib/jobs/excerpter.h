/* Collects the lines around errors as a job's text goes by, in bounded memory. Which error is the
 * cause is not known yet, so it holds far more than an excerpt may, and as varied a choice as it
 * can. */
#pragma once

#include "jobs/excerpt.h"

typedef struct Excerpter Excerpter;

Excerpter *excerpter_new(void);
void excerpter_free(Excerpter *excerpter); /* NULL is fine */

void excerpter_add_line(Excerpter *excerpter, Str file, uint64_t number, Str text,
                        bool is_in_error);

/* Neither trimmed nor masked yet. It borrows its text from the excerpter. */
JobExcerpt excerpter_finish(Excerpter *excerpter, Arena *arena, Str host);
