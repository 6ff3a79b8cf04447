/* The little that the analysis needs of one rank's flight-recorder dump. */
#pragma once

#include "base/json.h"
#include "base/vec.h"

#define DUMP_MAX_RANKS (1 << 20)
#define DUMP_GROUPS 256 /* of one rank: those that it used last */
#define DUMP_CALLS 8    /* of one rank: its oldest unfinished calls, or else its newest */
#define DUMP_MAX_NUMBER ((int64_t)1 << 42) /* counts and times are cut here, so that sums fit */
#define DUMP_DEFAULT_GROUP 0               /* the key of the group that holds every rank */

/* A process group. Its name alone does not identify it: the groups of one split share theirs. */
typedef struct {
    int64_t key;
    char label[80];       /* "35 (TENSOR_MODEL_PARALLEL_GROUP)" */
    VEC(int32_t) members; /* empty for the default group, and for gloo's, which list none */
} DumpGroup;

typedef VEC(DumpGroup) DumpGroups;

/* How far a rank has come in one group. Each member numbers the group's collectives alike. */
typedef struct {
    int64_t group;
    int64_t entered;
    int64_t finished;    /* it is known to have finished all up to this one */
    bool is_open;        /* it has not left all that it entered */
    bool is_from_status; /* of pg_status, whose counters also take the numbers of sends */
    bool has_p2p;
} GroupPosition;

typedef enum {
    CALL_SCHEDULED,
    CALL_STARTED, /* NCCL tells only with TORCH_NCCL_ENABLE_TIMING */
    CALL_RETIRED, /* finished or failed: gloo does not tell which */
    CALL_FINISHED,
} CallState;

/* A collective, a send or a receive. */
typedef struct {
    int64_t group, number;
    int64_t inputs, outputs; /* elements */
    int64_t created_ms, timeout_ms;
    int32_t peer; /* of a send or a receive, as a global rank; otherwise -1 */
    CallState state;
    bool is_p2p;
    char name[39], dtype[16];
} DumpCall;

typedef struct {
    int32_t rank;
    int32_t world_size; /* as far as its lists of members show; zero without any */
    int64_t newest_ms;  /* when its last call was made, or zero */
    int64_t timeout_ms; /* the longest */
    int64_t digest;     /* of the file: decides between two dumps that are otherwise equal */
    bool is_gloo;
    bool has_lost_calls; /* the ring buffer was overwritten, or finished calls were left out */
    VEC(GroupPosition) positions;
    VEC(DumpCall) calls; /* oldest first */
} RankDump;

static inline bool call_is_open(const DumpCall *call)
{
    return call->state < CALL_RETIRED;
}

/* Reads the document of `dump->rank` into `dump` and `groups`. Free both, even after a failure. */
MUST_CHECK bool rank_dump_read(RankDump *dump, DumpGroups *groups, const json_t *document,
                               Error *error);
void rank_dump_free(RankDump *dump);
void dump_groups_free(DumpGroups *groups);

/* The integer, or the one that a string spells, within 0 and DUMP_MAX_NUMBER. */
int64_t dump_number(const json_t *value);

/* Copies what fits of `text` into a field, with '?' for all but printable ASCII. */
void dump_set_text(char *field, size_t size, Str text);
