/* A job's flight-recorder dumps, and what they say about a hang. docs/hangs.md gives the rule.
 * The order in which dumps are added and merged changes nothing. */
#pragma once

#include "base/map.h"
#include "trace/flight/rank_dump.h"

#define DUMP_MAX_BYTES (32 * MIB)
#define DUMPS_MEMORY (256 * MIB) /* for one job's summaries, of about 1 KiB a rank */

/* The zero value is empty. */
typedef struct {
    VEC(RankDump) ranks;
    DumpGroups groups;
    Map rank_places, group_places;
    size_t memory;
} Dumps;

/* From a file's first 4 KiB or more. True for any pickle of a dict, and false for JSON logs. */
bool looks_like_dump(Str head);

/* Adds a whole file, whose name gives the rank. Of two dumps of one rank the newer stays. The error
 * says what the file is ("a pickle that is cut short"), with ERROR_NOT_FOUND if it is no dump. */
MUST_CHECK bool dumps_add(Dumps *dumps, Str file_name, Str bytes, Error *error);

/* Add copies. They pass over what would exceed DUMPS_MEMORY. */
void dumps_put_group(Dumps *dumps, const DumpGroup *group);
void dumps_put_rank(Dumps *dumps, const RankDump *dump);
void dumps_merge(Dumps *into, const Dumps *other);
void dumps_free(Dumps *dumps);

/* For storing. Reading adds to `dumps`, and passes over what is malformed. */
json_t *dumps_to_json(const Dumps *dumps);
void dumps_from_json(Dumps *dumps, const json_t *stored);

typedef enum {
    DUMPS_UNDECIDED,     /* nothing is wrong, or they do not tell */
    DUMPS_NEVER_ARRIVED, /* some ranks waited for others, which did not come or stopped midway */
    DUMPS_MISMATCH,      /* ranks made different calls, or made them in different orders */
    DUMPS_STUCK,         /* all made the same call and none finished it: a GPU or the network */
} DumpVerdict;

typedef struct {
    const int32_t *items; /* global ranks, ascending */
    size_t count;
} DumpRanks;

typedef struct {
    DumpVerdict verdict;
    DumpRanks guilty; /* may be empty under any verdict */
    DumpRanks waited;
    DumpRanks absent; /* the ranks that left no dump, under any verdict */
    bool is_guess;    /* the guilty only left no dump, or only queued fewer calls */
    Str collective;   /* "all_reduce"; empty if unknown */
    int64_t number;   /* its sequence number in its group */
    Str evidence;     /* "511 of 512 ranks entered all_reduce 9141; rank 333 never did" */
} DumpFinding;

/* The result lives in `arena`. */
DumpFinding dumps_analyse(Arena *arena, const Dumps *dumps);
