/* An error that might be a job's cause, and what can be told of it alone. */
#pragma once

#include "trace/job/summary.h"

/* From the least to the most likely to be where the trouble began. */
typedef enum {
    PRIORITY_NONE,      /* a warning, or not fatal */
    PRIORITY_NOISE,     /* raised while shutting down, or probably survived */
    PRIORITY_QUOTED,    /* in a sentence; or the script's, after the job's end */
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

/* After a kernel's assertion or a hardware fault, every call on that GPU fails in its own words. */
bool breaks_the_gpu(const Suspect *suspect);
bool is_gpu_fallout(const Suspect *suspect);

/* NCCL's word for an error of the GPU's. */
bool passes_on_gpu_error(const ErrorEntry *entry);

/* A lost or late peer: it says only that some other rank failed. Any other symptom says more. */
bool blames_a_peer(const Suspect *suspect);

bool is_stall(const Suspect *suspect);

/* The scheduler ended the job, and says why. */
bool is_explained_stop(const Suspect *suspect);

/* A stop of the whole job ends a wait, and so comes after any timeout. One of a single pod or node
 * makes the others wait. */
bool stalled_before(const Suspect *stall, const Suspect *stop);

/* SIGKILL, with no word from the kernel or the scheduler that memory was the reason. */
bool is_bare_kill(const Suspect *suspect);

/* It ended only a thread, a library's import, or something that a library was trying out. */
bool is_caught_aside(const ErrorEntry *entry);

/* Libraries run the compiler to see what is installed, and let it complain. */
bool may_be_a_probe(const ErrorEntry *entry);

/* A command of the script around the job failed, and that command is no further program. */
bool is_scripts_error(const ErrorEntry *entry);

/* Worth knowing, but it fails no job: a cause only of a text that is about nothing else. */
bool is_remark(const ErrorEntry *entry);

/* It may be the cause, and no error that the text links to it is nearer. */
bool is_in_play(const Suspect *suspect);
