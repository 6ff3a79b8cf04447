/* All that threads are scored against, made ready once for a query. */
#pragma once

#include "search/index/snapshot.h"
#include "search/rank/similarity.h"
#include "search/rank/word_query.h"

typedef struct {
    Probe cause;
    /* The last other error, or NULL: a symptom, or the cause if the analyser chose wrongly. */
    const Probe *companion;
    WordQuery words; /* of the cause's message, to look for anywhere in a thread */
    WordQuery
        code_terms; /* what a thread about the same trouble would also say: functions, packages */
} Query;

/* The diagnosis must have a cause. */
const Query *query_for_diagnosis(Arena *arena, const Snapshot *snapshot,
                                 const Diagnosis *diagnosis);

/* NULL if the thread shows no error. */
const Query *query_for_thread(Arena *arena, const Snapshot *snapshot, const Thread *thread);
