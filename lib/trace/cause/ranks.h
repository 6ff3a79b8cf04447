/* The job's ranks, and which of them a process is. */
#pragma once

#include "trace/job/summary.h"

typedef struct {
    int32_t number;
    int32_t gpu;       /* -1 if unknown */
    int32_t exit_code; /* negative for a signal, or EXIT_CODE_UNKNOWN */
    Str host;
    Str bus; /* the GPU's, as NCCL writes it */

    bool was_signalled; /* by its launcher, so it outlived the first failure */
    bool is_idle;
    bool is_accused;
    int32_t first_objector, last_objector; /* ranks that found it in another collective, plus one */
    const Observation *wait;               /* its first timeout in a collective, or NULL */

    /* Set once errors have their roles. */
    bool has_cause;   /* it reported the job's cause */
    bool has_error;   /* or another error of its own */
    bool has_symptom; /* or one that follows from another rank's failure */
    bool has_stalled; /* and that was a timeout */
    bool is_guilty;
} Rank;

typedef struct {
    const JobSummary *summary;
    VEC(Rank) ranks;    /* those that the last run shows, in ascending order */
    int32_t world_size; /* 0 if unknown */
    uint32_t last_attempt;

    /* For ranks.c and join.c alone. */
    Map places, by_pid, first_ranks;
    Str *file_hosts;
    Str *launchers; /* for each file, the name that its local ranks count within */
    bool tasks_are_ranks;
    bool has_several_hosts;
} RankTable;

/* NULL if the process's rank cannot be told. */
Rank *ranks_find(const RankTable *table, uint32_t file, Process process);
Rank *ranks_get(const RankTable *table, int32_t number);

/* Empty if the process's host cannot be told. */
Str ranks_host_of(const RankTable *table, uint32_t file, Process process);

/* What the process or its file says, whatever its rank. */
Str ranks_stated_host(const RankTable *table, uint32_t file, Process process);

enum { SCOPE_KEYS = 3 };

/* Under a key that two ranks claim. */
#define RANK_AMBIGUOUS (MAP_ABSENT - 1)

/* From the narrowest scope in which a pid or a local rank means one process, to the whole job. */
void ranks_scope_keys(const RankTable *table, uint32_t file, Process process, int32_t number,
                      uint64_t keys[SCOPE_KEYS]);

/* The rank that the process's own numbers give, without its pid. */
int32_t ranks_number_of(const RankTable *table, uint32_t file, Process process);

static inline size_t ranks_world(const RankTable *table)
{
    return MAX((size_t)table->world_size, table->ranks.count);
}

static inline bool rank_is_waiting(const Rank *rank)
{
    return rank->wait || (rank->has_symptom && !rank->is_idle);
}

/* Is the file from an attempt that a later one replaced? */
bool ranks_is_earlier_attempt(const RankTable *table, uint32_t file);

/* The observations that are not from such a file. */
#define each_observation(each, table)               \
    vec_each(each, &(table)->summary->observations) \
        if (!ranks_is_earlier_attempt(table, (each)->file))

/* "gpu7" is "gpu7.example.org". False if either is unknown. */
bool is_same_host(Str a, Str b);

/* "0-2,5" for ascending numbers. */
Str rank_list_text(Arena *arena, const int32_t *numbers, size_t count);
