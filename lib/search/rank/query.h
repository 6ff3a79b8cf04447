/* All that threads are scored against, made ready once for a query. */
#pragma once

#include "search/index/snapshot.h"
#include "search/rank/similarity.h"
#include "search/rank/word_query.h"

typedef struct {
    Probe cause;
    /* The last other error, or NULL: a symptom, or the cause if the analyser chose wrongly. */
    const Probe *companion;
    bool is_bare;    /* the cause is a type with no message, which tells nothing by itself */
    WordQuery words; /* of the cause's message, to look for anywhere in a thread */
    /* What a thread about the same trouble would also say: functions, packages. */
    WordQuery code_terms;
    WordQuery facts;         /* the names in the message that are facts of the diagnosis */
    WordSet fact_words;      /* the same, as places in the cause */
    Key library;             /* that raised the cause, or 0 */
    WordQuery other_library; /* the same, unless it is PyTorch */
} Query;

/* The diagnosis must have a cause. */
const Query *query_for_diagnosis(Arena *arena, const Snapshot *snapshot,
                                 const Diagnosis *diagnosis);

/* NULL if the thread shows no error. */
const Query *query_for_thread(Arena *arena, const Snapshot *snapshot, const Thread *thread);
