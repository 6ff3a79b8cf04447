/* The distinct errors of one job, in bounded memory. */
#pragma once

#include "base/buf.h"
#include "trace/ceilings.h"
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
} Link;

/* A job has survived an error once it has made this much progress since. A line of ordinary output
 * counts for one, and a step of training for much more. */
#define SURVIVED 400
#define LONG_SURVIVED 1200
#define TRAINING_STEP 100

typedef struct {
    LoggedError error;
    Evidence evidence;
    bool is_assertion;
    bool is_shutdown_noise;
    Link link;
    uint64_t linked_to; /* a fingerprint */
    uint64_t spelling;  /* a hash of all that its fingerprint was made from */
    uint64_t order;     /* of its first appearance */
    uint64_t progress;  /* how far the job had got at its last; see SURVIVED */
    Stack stack;        /* owns all of the error's text */
} ErrorEntry;

/* The zero ErrorSet is empty. */
typedef struct {
    VEC(ErrorEntry) entries;
    uint64_t omitted;
    Buf scratch;
} ErrorSet;

/* Takes the entry's stack, copies its other text, and returns its fingerprint. */
uint64_t error_set_add(ErrorSet *error_set, ErrorEntry entry);

/* Puts the entries in the order of their first appearance. */
void error_set_sort(ErrorSet *error_set);
void error_set_free(ErrorSet *error_set);
