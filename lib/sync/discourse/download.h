/* One topic, with every post. */
#pragma once

#include "sync/client.h"

/* The topic's first twenty posts or so, and the ids of the rest. */
MUST_CHECK Reply download_topic(Client *client, int64_t id, Error *error);

/* Adds the remaining posts to `topic`. Gives REPLY_OK, REPLY_FAILED or REPLY_HALTED. */
MUST_CHECK ReplyKind download_remaining_posts(Client *client, json_t *topic, Error *error);

/* Does robots.txt let us fetch topics, as a rule? */
bool download_is_allowed(const Client *client);
