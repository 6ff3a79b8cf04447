/* A job while its verdict is being worked out. */
#pragma once

#include "trace/cause/ranks.h"

/* From the least to the most likely to be where the trouble began. */
typedef enum {
    PRIORITY_NONE,      /* a warning, or not fatal */
    PRIORITY_NOISE,     /* raised while shutting down, or probably survived */
    PRIORITY_QUOTED,    /* in a sentence */
    PRIORITY_EXIT,      /* some process is gone */
    PRIORITY_SECONDARY, /* what a failure elsewhere looks like from here */
    PRIORITY_STOP,      /* the job was stopped before anything had failed */
    PRIORITY_STATED,
    PRIORITY_PROVEN,
} Priority;

/* One of the summary's errors, or one that the exit code, the state or the dumps stand for. */
typedef struct Suspect {
    ErrorEntry entry;     /* borrows its text */
    const JobError *kept; /* NULL unless it is from the text */
    Priority priority;
    struct Suspect *beaten_by; /* within a group of errors that the text links */
    struct Suspect *earliest;  /* of that group */
} Suspect;

typedef struct {
    const JobSummary *summary;
    Arena *arena;
    RankTable ranks;
    DumpFinding dumps;
    VEC(Suspect) suspects; /* those from the text first, by file name and position */
    Suspect *cause;        /* NULL if nothing failed */
    bool has_finished;     /* the text shows work, and its end */
    bool has_own_error;    /* in its last run, and not only in a kernel log */
    bool has_death;        /* some process of that run was killed or aborted */
} Job;

static inline bool suspect_is_fatal(const Suspect *suspect)
{
    return suspect->entry.error.fate == FATE_FATAL;
}

static inline bool suspect_has(const Suspect *suspect, unsigned traits)
{
    return has_trait(&suspect->entry, traits);
}

/* Do both stand in one file, `a` first? */
static inline bool suspect_precedes(const Suspect *a, const Suspect *b)
{
    return a->kept && b->kept && a->entry.file == b->entry.file &&
           a->entry.position.order < b->entry.position.order;
}
