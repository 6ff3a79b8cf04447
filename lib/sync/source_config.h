/* A forum to mirror, as the operator configured it. */
#pragma once

#include "store/topics/sources.h"

typedef struct {
    SourceAddress address;
    double rate; /* requests a second, shared by the forums on one host and port */
    const char *const *categories; /* slugs; none means all */
    size_t category_count;
    bool include_restricted;
    const char *api_username; /* these four may be NULL */
    const char *api_key;
    const char *webhook_secret;
    const char *ca_file;
} SourceConfig;

typedef struct {
    const SourceConfig *items;
    size_t count;
} SourceConfigs;

/* The secret in the variable `name`, or in the file that `name`_FILE names; NULL if neither is set.
 */
typedef bool SecretFn(Arena *arena, const char *name, const char **secret, Error *error);

/* Reads the text of a sources file. `defaults` gives the rate and categories of an entry that has
 * none. ERROR_INVALID names the entry and the field at fault. */
MUST_CHECK bool source_configs_from_json(Arena *arena, Str text, const SourceConfig *defaults,
                                         SecretFn *secret, SourceConfigs *configs, Error *error);
