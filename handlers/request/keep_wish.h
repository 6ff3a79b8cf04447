/* What a caller says about keeping its job, and what the operator makes of that. */
#pragma once

#include "http/params.h"

typedef enum {
    KEEP_UNSAID,
    KEEP_WANTED,
    KEEP_DECLINED,     /* keep=false or record=false */
    KEEP_CONTRADICTED, /* keep=true, but record=false */
} KeepWish;

/* In the order of --keep-jobs's words. */
typedef enum { KEEP_JOBS_NEVER, KEEP_JOBS_ASKED, KEEP_JOBS_ALL } KeepJobs;

KeepWish read_keep_wish(Params *params);
bool should_keep(KeepJobs policy, KeepWish wish);
