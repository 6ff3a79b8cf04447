/* A request's options, from its query, its form or its JSON object alike.
 *
 * The first bad value is remembered, and its reader returns the fallback. So a handler reads all of
 * its options in a row, and checks once. Unknown names are ignored, and a JSON null means "not
 * set". */
#pragma once

#include "base/json.h"

typedef struct {
    json_t *values; /* an object, or NULL while there are none */
    const char *bad_name;
    Str expected; /* what the bad value should have been */
    Arena *arena;
} Params;

/* A later value replaces an earlier one. */
void params_set(Params *params, Str name, Str value);
void params_merge(Params *params, json_t *object);
void params_free(Params *params);

/* Records that `name`, which must outlive `params`, is not what is `expected` ("a date"). */
void params_reject(Params *params, const char *name, Str expected);

const json_t *param_json(const Params *params, const char *name); /* NULL if not set */
int64_t param_int(Params *params, const char *name, int64_t least, int64_t most, int64_t fallback);
bool param_bool(Params *params, const char *name, bool fallback);

/* For the readers below an empty value is "not set", as a dashboard's empty variable means it. */

/* A whole number is taken as its digits, since job ids are often numbers. */
Str param_text(Params *params, const char *name, size_t max_bytes);

/* The value's place among `choices`. */
int param_choice(Params *params, const char *name, const char *const *choices, size_t count,
                 int fallback);

/* A time, or a date as its midnight in UTC. */
Instant param_instant(Params *params, const char *name, Instant fallback);

/* A period, with `since` in it and `until` just past it. A date as `until` includes that day. */
typedef struct {
    Instant since, until;
} Period;

#define ALL_TIME ((Period){INT64_MIN, INT64_MAX})

Period param_period(Params *params);
