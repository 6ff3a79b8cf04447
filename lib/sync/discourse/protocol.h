/* Discourse's keys, rate limits and errors. */
#pragma once

#include "sync/protocol.h"

extern const Protocol discourse_protocol;
