/* What a line that is no part of an error tells of the job. */
#pragma once

#include "trace/job/progress.h"

/* All that its template tells. */
typedef struct {
    ProgressForm progress;
    uint64_t letters;     /* by runs_letters_of */
    bool complains;       /* as a program's last words do */
    bool gives_up;        /* the only complaint that counts on a line of progress */
    bool has_error_level; /* somewhere in the body */
} OutputForm;

/* `body` is a template's. */
OutputForm output_form_of(Str body);
