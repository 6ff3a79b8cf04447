/* What loggers, launchers, container runtimes and mail programs put before a line. */
#pragma once

#include "base/arena.h"
#include "trace/process.h"
#include "trace/scan.h"

typedef enum { LEVEL_NONE, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } Level;

typedef struct {
    Str body;           /* the line without its prefixes, still indented */
    Level level;        /* the innermost that was stated */
    Process process;    /* `host` points into the line */
    uint64_t writer;    /* the same for all lines of one process */
    uint64_t shape;     /* the same for all lines of one log record */
    Str time;           /* text that holds the line's date and time, for timestamp_find; or empty */
    double uptime;      /* dmesg's seconds since the boot; or 0 */
    Level record_level; /* of the JSON record that the line was packed in */
    int32_t logger_pid; /* in glog's format, which launchers use; or -1 */
    unsigned pieces;
    bool is_in_record; /* a JSON record says who wrote it */
    bool is_native;    /* C++ code or a launcher logged it, so no Python traceback belongs to it */
    bool is_kernels;   /* it is from dmesg, or syslog's copy of that */
    bool is_pytest_error; /* the line is in the margin that pytest marks with an E */
} Prefix;

Prefix prefix_read(Str line);

typedef struct NumberedPiece NumberedPiece;

/* All that a line's template tells of its prefix. */
typedef struct {
    Prefix common;
    Span body, time;
    const NumberedPiece *numbered; /* those whose digits are still to be read */
    size_t numbered_count;
} PrefixForm;

/* prefix_read in two steps, of which the first serves for all lines with that template. */
const PrefixForm *prefix_form_of(Arena *arena, Str template);
Prefix prefix_read_by(const PrefixForm *form, Str line);

/* Adds what only `outer`, the prefix of the record around the line, says. */
void prefix_inherit(Prefix *prefix, const Prefix *outer);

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
