/* The facts of one diagnosis, while they are gathered. The first value of each key stays. */
#pragma once

#include "trace/catalogue/rule.h"

/* No error yields nearly so many. */
#define MAX_FACTS 32

typedef struct {
    Arena *arena;
    Fact items[MAX_FACTS];
    size_t count;
} Facts;

/* Reads what the cause states, and what the other errors add about the process and its set-up. */
void facts_extract(Facts *facts, const Diagnosis *diagnosis, Subject *cause);

/* Adds what follows from the facts that are there. */
void facts_infer(Facts *facts);

const Fact *facts_get(const Facts *facts, Str key); /* NULL if it is not known */

/* `key` must be in facts.toml, with that type. The string is copied. */
void facts_add_integer(Facts *facts, Str key, int64_t value);
void facts_add_string(Facts *facts, Str key, Str value);

/* Such a fact is read from "20.00 MiB", and quoted that way. */
static inline bool counts_bytes(const FactSpec *spec)
{
    return str_ends_with(str_from(spec->key), S("_bytes"));
}
