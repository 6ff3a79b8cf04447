/* What a file's path says about the process that wrote it. */
#pragma once

#include "trace/process.h"

typedef struct {
    Process process;    /* `host` points into the path */
    uint32_t attempt;   /* torchrun's attempt_N, or a restart agent's cycle */
    Str launcher;       /* with a local rank: the folder that all of one launcher's files share */
    bool is_kernel_log; /* dmesg, syslog, the journal */
} FileName;

FileName file_name_read(Str path);
