/* The REST API's token, rate limits and errors. */
#pragma once

#include "sync/protocol.h"

extern const Protocol github_protocol;
