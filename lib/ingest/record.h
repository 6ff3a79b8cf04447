/* One record of an import, in whichever shape it comes. No I/O. */
#pragma once

#include "store/topics/source_address.h"

typedef struct {
    Topic topic;
    SourceAddress home; /* an issue's repository; a forum's topic does not say, and it is empty */
    Str bad_date;       /* one that could not be read, if any */
} ImportedRecord;

/* Reads a Discourse topic or a GitHub issue. `fallback_url` is the repository of an issue that
 * names none, and may be empty. Fails as topic_from_json does. */
MUST_CHECK bool record_from_json(Arena *arena, const json_t *json, Str fallback_url,
                                 ImportedRecord *record, Error *error);

/* The shape that a topic is exported in. A new reference. */
json_t *record_to_json(const Topic *topic);
