/* What the analyser makes of a text. Everything here lives in the arena that it was given, and all
 * text is clean UTF-8. */
#pragma once

#include "trace/catalogue/catalogue.h"

/* Changes whenever some error's fingerprint does. */
#define FINGERPRINT_VERSION 1

typedef enum { ROLE_CAUSE, ROLE_WRAPPER, ROLE_SYMPTOM, ROLE_WARNING } Role;

typedef struct {
    Str file;
    Str function;
    Str statement; /* the source line, where the paste shows it */
    uint32_t line; /* 0 if unknown */
    bool is_users; /* the user's own code, not a library's */
} Frame;

/* Where an error came from. Numbers are -1 and strings empty when the paste does not say. */
typedef struct {
    int32_t rank;
    int32_t pid;
    int32_t worker; /* of a DataLoader */
    Str host;
} Process;

/* One distinct error, however often it was printed. */
typedef struct LoggedError {
    Str type;            /* "RuntimeError"; empty for an error that is no exception */
    Str message;         /* cleaned but not masked; at most 2,000 bytes */
    Str input_file;      /* empty unless the job came as named files */
    uint64_t input_line; /* of its first appearance, from 1; 0 if only the exit code spoke */
    uint64_t count;
    Role role;
    Process process;

    const Frame *frames; /* outermost first; the middle of a very deep stack is left out */
    size_t frame_count;
    const Frame *users_frame; /* the innermost in the user's code, or NULL; maybe a wrapper's */
    const Frame *raised_at;   /* the innermost of all, or NULL */

    const Kind *kind;
    Confidence confidence;
    Str masked;          /* the message without its incidental values and boilerplate hints */
    size_t headline_len; /* the start of `masked` that the fingerprint covers: its first sentence */
    uint64_t fingerprint;
    bool is_generic; /* the message alone does not tell this error from unrelated ones */
} LoggedError;

typedef struct Diagnosis {
    const Kind *kind; /* never NULL */
    Confidence confidence;
    Action action;
    bool cause_in_paste;

    const LoggedError *cause;  /* one of `errors`; NULL for the kinds none and truncated */
    const LoggedError *errors; /* in the order of their first appearance */
    size_t error_count;
    uint64_t errors_omitted;

    const Fact *facts;
    size_t fact_count;
    const Str *advice; /* what to do first comes first */
    size_t advice_count;

    Str opening; /* the start of the cleaned text, to search as words when there is no cause */
} Diagnosis;

/* The names that the API uses. */
const char *role_name(Role role);
