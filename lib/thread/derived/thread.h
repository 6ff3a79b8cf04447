/* A thread as we know it: what is derived from a topic once, stored, and held by the index. */
#pragma once

#include "thread/derived/signature.h"
#include "thread/derived/terms.h"
#include "thread/resolution.h"

/* Stored with each derived row. Raise it whenever thread_derive or the encoding gives something
 * else for the same topic: the next start then derives every thread again from the stored posts. */
#define ANALYSER_VERSION 3

/* What that version makes of fixed topics. tests/unit/derived/test_version.c says what to write. */
#define ANALYSER_DIGEST 0x20A5E7D34215987B

/* These numbers are stored. */
typedef enum { SOURCE_DISCOURSE = 0, SOURCE_GITHUB = 1 } SourceType;

/* Where threads come from. The examples have no URL. */
typedef struct {
    Str name;
    Str url; /* without a closing slash */
    SourceType type;
} SourceAddress;

typedef struct {
    int32_t post_number;
    uint32_t fix_count;
    Instant created_at;
    Str author;
    Str url;  /* empty for an example */
    Str link; /* `url` without the source's address */
    Str excerpt;
    Marks excerpt_marks;
    const Fix *fixes[ANSWER_MAX_FIXES];
    float helpfulness;
    float substance; /* see substance.h */
    FixingChange change;
} Answer;

/* Where a thread states an error. */
typedef enum {
    PLACE_MAIN,      /* the one that it asks about */
    PLACE_TITLE,     /* every title is read as a signature, since many are an error's */
    PLACE_QUESTION,  /* beside the main one: its symptom, or a second problem */
    PLACE_FOLLOW_UP, /* in a later post by the asker */
    PLACE_ANSWER,    /* quoted by the post that solves it */
} Place;

typedef struct {
    const Signature *signature;
    Place place;
} Mention;

#define THREAD_MAX_MENTIONS 8

typedef struct {
    Str source;
    int64_t id;
    Str title;
    Str url;  /* empty for an example */
    Str link; /* `url` without the source's address */
    Instant created_at;
    int64_t views;
    const Kind *kind;  /* of its main error; `none` if it shows no error */
    bool is_about_gpu; /* its kind is a GPU matter, or its errors name CUDA */
    Resolution resolution;
    Answer answer;        /* zero when unresolved */
    int64_t duplicate_of; /* the issue that this one repeats, or 0 */
    int64_t answered_in;  /* for a duplicate, the issue whose answer it has; else 0 */

    /* For ranking. */
    const Mention *mentions; /* with distinct signatures */
    uint32_t mention_count;
    Key other_library; /* that raised its main error, unless that is PyTorch or unknown; else 0 */
    Terms terms;
    Sketch sketch;
} Thread;

static inline bool is_resolved(const Thread *thread)
{
    return thread->resolution != RESOLUTION_UNRESOLVED;
}

/* Cannot fail; the result lives in `arena`, and may borrow from `address` and `topic`. */
const Thread *thread_derive(Arena *arena, SourceAddress address, const Topic *topic);
