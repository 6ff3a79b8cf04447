/* A source's URL and name, checked before they go into links, routes and file names. */
#pragma once

#include "base/error.h"
#include "thread/derived/thread.h"

/* Checks an http or https URL, drops its closing slash, and names the source after its host, port
 * and subfolder unless `name` is given. ERROR_INVALID says what is wrong with either. */
MUST_CHECK bool source_address_from_url(Arena *arena, Str url, Str name, SourceAddress *address,
                                        Error *error);

/* The same for a GitHub repository's page, such as https://github.com/pytorch/pytorch. GitHub's
 * names ignore case, so the address is in lower case. */
MUST_CHECK bool source_address_from_repository(Arena *arena, Str url, Str name,
                                               SourceAddress *address, Error *error);

MUST_CHECK bool source_name_check(Str name, Error *error);

/* "discourse" or "github". */
const char *source_type_name(SourceType type);
