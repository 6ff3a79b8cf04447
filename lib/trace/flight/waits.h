/* Who waits for whom, going by a job's dumps. */
#pragma once

#include "trace/flight/dumps.h"

#define NUMBER_UNKNOWN INT64_MAX

typedef enum {
    STANDING_ABSENT,  /* it left no dump of this run */
    STANDING_IDLE,    /* it is in no call that was recorded */
    STANDING_WAITING, /* it is in a call, or was until that timed out */
    STANDING_STALLED, /* it is in a call that cannot be waiting for others: they are further on */
} Standing;

typedef struct {
    const RankDump *dump;
    const DumpCall *call; /* the one that it waits or stalled in */
    Standing standing;
    bool is_awaited;
} RankWait;

typedef struct {
    const DumpGroup *group;
    DumpRanks members; /* if they are not listed, those that have used the group */
    bool is_listed, has_p2p;
    int64_t all_entered;  /* every member whose position is known has entered this collective */
    int64_t most_started; /* some member has started this one */
    int64_t most_finished;
    int64_t others_finished; /* all members but one have finished this one */
    int64_t awaited;         /* the last collective that a member waits in, or zero */
} GroupWait;

typedef struct {
    const Dumps *dumps;
    RankWait *ranks; /* by rank */
    int32_t world_size;
    GroupWait *groups; /* in step with dumps->groups */
} Waits;

Waits waits_find(Arena *arena, const Dumps *dumps);

/* NULL if there is no such group. */
GroupWait *waits_group(const Waits *waits, int64_t key);

/* NULL if the rank's dump does not tell. */
const GroupPosition *waits_position(const Waits *waits, const GroupWait *group, int32_t rank);

/* Whether nothing shows that the rank entered the group's collective of this number. */
bool waits_lacks(const Waits *waits, const GroupWait *group, int32_t rank, int64_t number);
