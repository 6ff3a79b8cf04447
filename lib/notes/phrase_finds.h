/* Which phrases a job's errors hold, by how much each error had to do with its end. */
#pragma once

#include "jobs/excerpt.h"
#include "notes/phrase_set.h"

typedef enum { IN_CAUSE, IN_FATAL_ERROR, IN_SURVIVED_ERROR, PLACE_COUNT } PhrasePlace;

typedef struct {
    bool *holds[PLACE_COUNT]; /* a flag for each phrase; NULL if none is in that place */
} PhraseFinds;

/* Searches the errors' messages, and those of `lines` that are in an error. */
PhraseFinds find_phrases(Arena *arena, const PhraseSet *phrases, size_t phrase_count,
                         const Diagnosis *diagnosis, JobExcerpt lines);
