/* Counts of what this service's callers hit, shared by all replicas. No paste is kept, and of a
 * job's id only a hash. Recording touches memory alone; a thread adds the counts to the store about
 * twice a second, and keeps them through an outage. */
#pragma once

#include "base/arena.h"
#include "base/clock.h"
#include "store/failures/label_set.h"
#include "store/store.h"

#define FAILURE_MAX_LABEL_NAMES 32   /* further names are left out */
#define FAILURE_MAX_LABEL_VALUES 200 /* of one name */

/* Stands for a label's values, and for fingerprints, once there are too many to tell apart. */
#define FAILURE_OVERFLOW "(other)"

typedef struct {
    Instant at;
    Str kind;                   /* empty takes the job's earlier report back */
    Str fingerprint;            /* as replies show it; empty if there is none */
    const FailureLabel *labels; /* of distinct names, in any order */
    size_t label_count;
    Str job_id;       /* if not empty, only one report with this one counts: */
    int64_t revision; /* the first of those whose revision is the highest */
    bool has_precedent;
} FailureReport;

typedef struct FailureLog FailureLog;

/* Counts older than `retention_days` are deleted. */
FailureLog *failure_log_start(Store *store, int retention_days);

/* Stores what is pending, if the database is there, and frees the log. NULL is fine. */
void failure_log_stop(FailureLog *log);

/* Copies the report. Never waits for the database; any thread may call it. */
void failure_log_record(FailureLog *log, const FailureReport *report);

typedef struct {
    uint64_t pending;        /* reports not yet stored */
    uint64_t dropped;        /* reports that found the memory for an outage full */
    uint64_t labels_dropped; /* labels that a ceiling kept out of the counts */
} FailureLogStatus;

FailureLogStatus failure_log_status(FailureLog *log);

#define FAILURE_MAX_GROUPS 4

typedef struct {
    enum { FAILURES_BY_KIND, FAILURES_BY_FINGERPRINT, FAILURES_BY_LABEL } by;
    Str label; /* its name, in clean text */
} FailureGroup;

/* Counts are kept by the day, in UTC. One of them lies between `since` and `until` if any part of
 * the time from its first report to its last does. */
typedef struct {
    FailureGroup groups[FAILURE_MAX_GROUPS];
    size_t group_count;
    Str kind;             /* empty for any */
    Labels labels;        /* a count must have all of them */
    const char *interval; /* "day", "week" (from Monday), "month", or NULL */
    Instant since, until; /* either may be unknown; `until` itself is left out */
    size_t limit;         /* of rows; those with the highest counts stay */
} FailureQuery;

typedef struct {
    Instant time;                   /* when the interval starts; unknown without one */
    Str values[FAILURE_MAX_GROUPS]; /* one for each group; empty where the reports had none */
    int64_t count, without_precedent;
} FailureRow;

typedef struct {
    const FailureRow *items; /* by time, then by falling count */
    size_t count;
    bool is_cut; /* by the limit */
} FailureRows;

/* Waits for the database. What this process has recorded so far is included. */
MUST_CHECK bool failure_log_query(FailureLog *log, Arena *arena, const FailureQuery *query,
                                  FailureRows *rows, Error *error);

typedef struct {
    Str name;
    int64_t values;
    Instant last_day;
    bool is_refused; /* it came after the ceiling, and is in no count */
} LabelUse;

typedef struct {
    const LabelUse *items; /* by name */
    size_t count;
} LabelUses;

/* As failure_log_query, for the labels' names. */
MUST_CHECK bool failure_log_labels(FailureLog *log, Arena *arena, LabelUses *labels, Error *error);
