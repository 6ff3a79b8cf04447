/* From text to diagnosis. The analyser is fed pieces of any size, cut anywhere, in any encoding,
 * and keeps bounded state: its memory is the same for one line and for a gigabyte. It does no
 * I/O and cannot fail. One thread at a time for each analyser. */
#pragma once

#include "trace/diagnosis.h"

typedef struct Analyser Analyser;

#define EXIT_CODE_UNKNOWN INT32_MIN

Analyser *analyser_new(void);
void analyser_free(Analyser *analyser); /* finished or not; NULL is fine */

/* Begins the next file of the same job: line numbers and the encoding start afresh. A single
 * unnamed text needs no call. `name` is copied. */
void analyser_begin_file(Analyser *analyser, Str name);
void analyser_feed(Analyser *analyser, Str bytes);

/* Ends the input. `exit_code` is the job's, as a shell (137) or Python (-9) gives it. The result
 * belongs to `arena`, and outlives the analyser. */
const Diagnosis *analyser_finish(Analyser *analyser, int32_t exit_code, Arena *arena);

/* All of the above, for one text at hand. */
const Diagnosis *diagnose(Arena *arena, Str text);
