/* The file that --sources names. */
#pragma once

#include "sync/source_config.h"

/* The secret in the variable `name`, or in the file that `name`_FILE names; NULL if neither is set.
 */
typedef bool SecretFn(Arena *arena, const char *name, const char **secret, Error *error);

/* Reads the text of a sources file. ERROR_INVALID names the entry and the field at fault. */
MUST_CHECK bool source_configs_from_json(Arena *arena, Str text, const SourceDefaults *defaults,
                                         SecretFn *secret, SourceConfigs *configs, Error *error);
