/* What a response means for the request that it answers. No I/O. */
#pragma once

#include "sync/client.h"

/* For a 2xx. The reply's `next_path` is still a whole URL. */
Reply reply_of_success(const Protocol *protocol, const Request *request, const Response *response,
                       Error *error);

/* For a status that is neither a success nor a redirect. */
Reply reply_of_refusal(const Protocol *protocol, const SourceConfig *config,
                       const Response *response, Error *error);

/* A server's words, made fit for a message: short, printable, and without our key in them. */
Str reply_quote(Arena *arena, const SourceConfig *config, Str words);
