/* A source's URL and name, checked before they go into links, routes and file names. */
#pragma once

#include "base/error.h"
#include "thread/derived/thread.h"

/* Checks an http or https URL, drops its closing slash, and names the source after its host, port
 * and subfolder unless `name` is given. ERROR_INVALID says what is wrong with either. */
MUST_CHECK bool source_address_from_url(Arena *arena, Str url, Str name, SourceAddress *address,
                                        Error *error);
