/* An error with all that is known of its circumstances: what the parser makes, the job's summary
 * keeps, and the cause is chosen from. */
#pragma once

#include "base/buf.h"
#include "trace/ceilings.h"
#include "trace/input/timestamp.h"
#include "trace/parse/frames.h"

/* How sure the text makes us that an error happened. */
typedef enum {
    EVIDENCE_WARNING,
    EVIDENCE_PROSE,   /* a sentence quotes it */
    EVIDENCE_LINE,    /* a line states it */
    EVIDENCE_RUNTIME, /* a traceback, a failed assertion or a native abort */
} Evidence;

/* How an error follows the one before it in the same process. */
typedef enum {
    LINK_NONE,
    LINK_CAUSED,   /* raised from it */
    LINK_HANDLING, /* raised while it was handled */
    LINK_QUOTED,   /* part of its message */
} ErrorLink;

/* What its own file shows of life after an error, from the least to the most. */
typedef enum {
    SEQUEL_NONE,
    SEQUEL_OTHERS_WENT_ON, /* other processes made progress */
    SEQUEL_OUTPUT,         /* a lot of output, which may be another process's */
    SEQUEL_FEW_STEPS,      /* no more than a buffer could have held back */
    SEQUEL_SURVIVED,
    SEQUEL_NEW_RUN,
} Sequel;

/* The logger's record that a line is part of, or comes straight after. */
typedef enum { RECORD_NONE, RECORD_WARNING, RECORD_ERROR } RecordLevel;

/* Where in its file an error stands. */
typedef struct {
    uint64_t line;
    uint64_t order;           /* grows with every error */
    uint64_t output;          /* lines so far that are no part of an error */
    uint64_t steps, activity; /* of all the file's processes so far: see Progress */
    double count;             /* on the last line that showed progress */
    uint32_t writer;          /* among the file's; 0 for lines with no tag */
    RecordLevel record;
    bool is_kernels; /* the line is from the kernel's log */
    Str test;        /* the failed test whose report this is part of */
    Str host;        /* that a description of a pod is about */
    double uptime;   /* on a line of the kernel's that has no date */
    Timestamp at;    /* of the line, or else of the last one that had a time */
    bool is_dated;   /* by its own line */
} Position;

typedef struct {
    LoggedError error;
    Evidence evidence;
    bool is_assertion;
    bool is_shutdown_noise;
    bool is_last_words; /* no error by its form, but what a process said before it left */
    ErrorLink link;
    uint64_t linked_to; /* a fingerprint */
    Position position;  /* of its first appearance */

    /* Set by the file's timeline. */
    uint32_t file;    /* among the summary's */
    bool is_logged;   /* the program caught it, at least for long enough to log it */
    bool is_uncaught; /* it reached the top of its process */
    Sequel sequel;
    Timestamp before; /* of the first line from it on that has a time */

    Stack stack; /* owns all of the error's text, unless the entry says that it borrows it */
} ErrorEntry;

/* Has its kind any of these? */
static inline bool has_trait(const ErrorEntry *entry, unsigned traits)
{
    return kind_has(entry->error.kind, traits);
}

/* Gives an entry that borrows its text a copy of its own. */
ErrorEntry entry_copy(const ErrorEntry *entry);

/* Sets the fingerprint and the kind. `masked` is then the content of `scratch`. */
void entry_identify(ErrorEntry *entry, Buf *scratch);

/* Of two reports of one error, is `a` the fuller? */
bool entry_says_more(const ErrorEntry *a, const ErrorEntry *b);

/* Does it show by itself that a process ended: a signal, an abort, a launcher's report? */
bool entry_is_death(const ErrorEntry *entry);

/* Is it what a failure in another process looks like from this one? */
bool entry_is_secondary(const ErrorEntry *entry);
