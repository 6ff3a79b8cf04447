/* What the analyser makes of a text. Everything here lives in the arena that it was given, and all
 * text is clean UTF-8. */
#pragma once

#include "trace/catalogue/catalogue.h"
#include "trace/process.h"

/* Changes whenever some error's fingerprint does. */
#define FINGERPRINT_VERSION 1

typedef enum { ROLE_CAUSE, ROLE_WRAPPER, ROLE_SYMPTOM, ROLE_WARNING } Role;

typedef enum { FATE_FATAL, FATE_SURVIVED, FATE_EARLIER_RUN } Fate;

typedef enum { OUTCOME_UNKNOWN, OUTCOME_SUCCEEDED, OUTCOME_FAILED, OUTCOME_STOPPED } Outcome;

typedef struct {
    Str file;
    Str function;
    Str statement; /* the source line, where the paste shows it */
    uint32_t line; /* 0 if unknown */
    bool is_users; /* the user's own code, not a library's */
} Frame;

/* One distinct error, however often it was printed. */
typedef struct LoggedError {
    Str type;            /* "RuntimeError"; empty for an error that is no exception */
    Str message;         /* cleaned but not masked; at most 2,000 bytes */
    Str input_file;      /* empty unless the job came as named files */
    uint64_t input_line; /* of its first appearance, from 1; 0 if it is not from the text */
    uint64_t count;
    Role role;
    Fate fate;
    Process process;
    Str ranks; /* all that reported it: "0-332,334"; empty if unknown */
    Str test;  /* the failed test that it is from, if any */

    const Frame *frames; /* outermost first; the middle of a very deep stack is left out */
    size_t frame_count;
    const Frame *users_frame; /* the innermost in the user's code, or NULL; maybe a wrapper's */
    const Frame *raised_at;   /* the innermost of all, or NULL */

    const Kind *kind;
    Confidence confidence;
    Str masked;          /* the message without its incidental values and boilerplate hints */
    size_t headline_len; /* the start of `masked` that the fingerprint covers: its first sentence */
    uint64_t fingerprint;
    bool is_generic;       /* the message alone does not tell this error from unrelated ones */
    uint64_t unmasked_key; /* its error_key from before a secret in it was masked, or 0 */
} LoggedError;

/* Where the trouble began. Numbers are -1 and strings empty where the files do not tell. */
typedef struct {
    int32_t rank;
    int32_t gpu;
    int32_t exit_code; /* negative for a signal; INT32_MIN if unknown */
    Str host;
    const int32_t *other_ranks; /* a few more that are as guilty */
    size_t other_rank_count;
    const Str *evidence;
    size_t evidence_count;
} Culprit;

typedef enum {
    RANK_CULPRIT,
    RANK_FAILED,
    RANK_WAITED,
    RANK_STOPPED,
    RANK_FINISHED,
    RANK_UNKNOWN
} RankState;

/* The ranks of one host that fared alike. */
typedef struct {
    Str host;
    RankState state;
    Str ranks; /* "8-12,15" */
} RankGroup;

typedef struct {
    Str name;
    Str reason; /* "a PNG image" */
} SkippedFile;

typedef struct Diagnosis {
    Outcome outcome;
    const Culprit *culprit; /* NULL if all ranks failed alike, or the files do not tell */
    const Kind *kind;       /* never NULL */
    Confidence confidence;
    Action action;
    bool cause_in_paste;

    const LoggedError *cause;  /* one of `errors`; NULL for the kinds none and truncated */
    const LoggedError *errors; /* by file name, and then in the order of their appearance */
    size_t error_count;
    uint64_t errors_omitted;

    const Fact *facts;
    size_t fact_count;
    const Str *advice; /* what to do first comes first */
    size_t advice_count;

    const RankGroup *rank_groups; /* none for a job of one rank */
    size_t rank_group_count;
    const SkippedFile *skipped_files;
    size_t skipped_file_count;

    Str opening; /* the start of the cleaned text, to search as words when there is no cause */
} Diagnosis;

/* The names that the API uses. */
const char *role_name(Role role);
const char *fate_name(Fate fate);
const char *outcome_name(Outcome outcome);
const char *rank_state_name(RankState state);
