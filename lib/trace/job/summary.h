/* All that a job's files say, in bounded memory. Each file adds to it on its own, and whatever
 * depends on two files is left to the verdict. So the order of files changes nothing, and the
 * summaries of reports that each node sent by itself can be merged. */
#pragma once

#include "base/map.h"
#include "trace/flight/dumps.h"
#include "trace/job/scheduler.h"
#include "trace/parse/entry.h"

typedef enum {
    FINISH_NONE,
    FINISH_ANNOUNCED, /* "Done", with no work before it: a script prints that after a failure too */
    FINISH_SHOWN,     /* work, and then its end */
} Finish;

typedef struct {
    Str name;
    Str host;           /* from the caller, for lines that name none */
    uint32_t attempt;   /* of the run, where the name gives one */
    bool is_kernel_log; /* dmesg or syslog: it covers more than this job */
    bool has_launcher;  /* torchrun or its like, so that Slurm's tasks are not ranks */
    bool has_progress;
    bool has_cut_traceback;
    Finish finish; /* of its last run */
    uint64_t finish_line;
    Timestamp first_at, last_at, progress_at;
} LogFile;

typedef enum {
    OBSERVED_PROCESS,      /* it exists */
    OBSERVED_WORLD,        /* `value` is the number of ranks */
    OBSERVED_COMMUNICATOR, /* of `value` ranks, within which `rank` counts; `detail` is the GPU and
                            * `text` its bus */
    OBSERVED_ADDRESS,      /* `text` is an address of the host */
    OBSERVED_EXIT,         /* `value` is the code, negative for a signal */
    OBSERVED_SIGNALLED,    /* its launcher told it to stop, so it was still alive */
    OBSERVED_WAITED,  /* it waited in collective `value`: `text`, of `detail` elements. A traceback
                         gives only the name */
    OBSERVED_IDLE,    /* it had no collective under way when another rank timed out */
    OBSERVED_ACCUSED, /* the scheduler or a barrier names this rank or host as the fault */
    OBSERVED_PEER_FAULT, /* this process could not reach the address or host in `text` */
    OBSERVED_BATCH_HOST, /* the batch script ran on this host */
    OBSERVED_DISAGREED,  /* rank `value` found that this rank called another collective */
    OBSERVED_LAST_WORDS, /* its output ended in the complaint in `text` */
    OBSERVED_LINK_DOWN,  /* a port of its host's network card failed */
} ObservationKind;

/* One thing that the last run of a file says about a process. */
typedef struct {
    ObservationKind kind;
    uint32_t file;
    uint64_t line;
    Process process;
    int64_t value, detail;
    Str text;
} Observation;

/* A process in which an error occurred. */
typedef struct {
    uint32_t file;
    Process process;
} Reporter;

/* One distinct error with one sequel. Its fullest and earliest report stands for all. */
typedef struct {
    ErrorEntry entry;
    uint64_t key;
    VEC(Reporter) reporters;
} JobError;

typedef struct {
    VEC(LogFile) files;
    VEC(JobError) errors;
    uint64_t errors_omitted;
    VEC(Observation) observations;
    size_t reporter_count;
    Dumps dumps;
    VEC(SkippedFile) skipped;
    Buf opening; /* of the file whose name comes first */
    Str opening_file;

    int32_t exit_code;
    JobState state;
    Timestamp started_at;

    Arena arena; /* for all text but the errors' */
    Map interned;
    VEC(Str) strings;
} JobSummary;

JobSummary *summary_new(void);
void summary_free(JobSummary *summary); /* NULL is fine */

/* A copy that lives as long as the summary, and is shared with equal strings. */
Str summary_intern(JobSummary *summary, Str text);

/* Each copies what it is given, and drops it past the ceilings of trace/ceilings.h. */
uint32_t summary_add_file(JobSummary *summary, LogFile file);
void summary_observe(JobSummary *summary, Observation observation);
void summary_add_error(JobSummary *summary, const ErrorEntry *entry, const Reporter *reporters,
                       size_t reporter_count);
void summary_skip_file(JobSummary *summary, SkippedFile skipped);
void summary_offer_opening(JobSummary *summary, Str file_name, Str opening);

/* Of two reports' exit codes and states, those that say more stay. */
void summary_add_ending(JobSummary *summary, int32_t exit_code, JobState state,
                        Timestamp started_at);

void summary_merge(JobSummary *into, const JobSummary *other);

/* By file name and then by position: an order that does not depend on how the files arrived. */
int summary_compare_entries(const JobSummary *summary, const ErrorEntry *a, const ErrorEntry *b);
