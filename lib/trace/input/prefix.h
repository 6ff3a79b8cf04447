/* What loggers, launchers, container runtimes and mail programs put before a line. */
#pragma once

#include "trace/diagnosis.h"

typedef enum { LEVEL_NONE, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } Level;

typedef struct {
    Str body;        /* the line without its prefixes, still indented */
    Level level;     /* the innermost that was stated */
    Process process; /* `host` points into the line */
    uint64_t writer; /* the same for all lines of one process */
    uint64_t shape;  /* the same for all lines of one log record */
    unsigned pieces;
    bool is_pytest_error; /* the line is in the margin that pytest marks with an E */
} Prefix;

#define NO_PROCESS ((Process){.rank = -1, .pid = -1, .worker = -1})

/* `own`, with the numbers that only `other` knows. */
Process process_merge(Process own, Process other);

Prefix prefix_read(Str line);

/* Where, from `offset` on, a log record starts in the middle of `text`; or STR_NOT_FOUND. */
size_t prefix_find_record(Str text, size_t offset);

/* A prefix of no known shape, learnt from what stood before the last marker. */
typedef struct {
    char text[120];
    size_t len;
} LearntPrefix;

void prefix_learn(LearntPrefix *learnt, Str lead);

/* `body` without the learnt prefix, whose numbers and ids may differ from line to line. */
Str prefix_drop_learnt(const LearntPrefix *learnt, Str body);
