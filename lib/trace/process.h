/* Who wrote a line. Prefixes, JSON fields, file names and launchers each give a part. */
#pragma once

#include "base/str.h"

/* Numbers are -1 and strings empty where the text does not say. */
typedef struct {
    int32_t rank;       /* global */
    int32_t local_rank; /* among the children of one launcher */
    int32_t task;       /* Slurm's or MPI's: a rank, unless the task is a launcher */
    int32_t pid;
    int32_t worker; /* of a DataLoader */
    Str host;
} Process;

#define NO_PROCESS ((Process){-1, -1, -1, -1, -1})

/* `own`, with what only `other` knows. */
static inline Process process_merge(Process own, Process other)
{
    own.rank = own.rank < 0 ? other.rank : own.rank;
    own.local_rank = own.local_rank < 0 ? other.local_rank : own.local_rank;
    own.task = own.task < 0 ? other.task : own.task;
    own.pid = own.pid < 0 ? other.pid : own.pid;
    own.host = own.host.len ? own.host : other.host;
    return own;
}

static inline bool process_equal(Process a, Process b)
{
    return a.rank == b.rank && a.local_rank == b.local_rank && a.task == b.task && a.pid == b.pid &&
           str_equal(a.host, b.host);
}

static inline bool process_is_known(Process process)
{
    return !process_equal(process, NO_PROCESS);
}
