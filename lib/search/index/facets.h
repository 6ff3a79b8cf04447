/* The little that a query must know of every thread that it passes. A segment keeps these side by
 * side, so that a list can be filtered, and a search ordered, without fetching any thread. */
#pragma once

#include "thread/derived/thread.h"

#define FACET_RESOLVED ((uint64_t)1 << 8)

typedef struct {
    uint64_t fields;   /* a hash of its source, its kind, whether it is resolved, and its prior */
    uint32_t title;    /* see title_hash */
    uint32_t question; /* the same for two exact copies of a question */
} Facets;

Facets facets_of(const Thread *thread);

/* thread_prior, to about three digits. */
static inline float facets_prior(Facets facets)
{
    return (float)(uint8_t)facets.fields / UINT8_MAX;
}

static inline uint32_t facets_source(Facets facets)
{
    return (uint32_t)(facets.fields >> 32);
}

static inline bool facets_are_resolved(Facets facets)
{
    return facets.fields & FACET_RESOLVED;
}

/* Case, spaces and punctuation do not count. */
uint32_t title_hash(Str title);

/* The zero filter passes every record, signatures included. */
typedef struct {
    uint64_t mask, value; /* for the source and the kind */
    bool resolved_only;
} FacetFilter;

/* `source` is empty for any, and `kind` NULL. */
FacetFilter facet_filter(Str source, const Kind *kind, bool resolved_only);
