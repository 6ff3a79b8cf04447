/* A topic in Discourse's JSON, which is also the format of import and export. */
#pragma once

#include "thread/topic.h"

/* Reads Discourse's topic shape, old or new, into `arena`. Whispers, notices, and hidden and
 * deleted posts are dropped, and so is a `url` that is not http(s). ERROR_INVALID names what is
 * wrong with a record that is no topic. ERROR_NOT_FOUND is for one that must not be kept: a private
 * message, a deleted or unlisted topic, or one with no post left to see. */
MUST_CHECK bool topic_from_json(Arena *arena, const json_t *json, Topic *topic, Error *error);

/* Discourse's shape again, which topic_from_json reads back whole. A new reference. */
json_t *topic_to_json(const Topic *topic);
