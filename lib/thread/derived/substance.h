/* Does an answer say anything? "I changed the code a little and now it works" solves its thread,
 * and helps nobody else. */
#pragma once

#include "thread/resolution.h"

/* 0 to 1. A few words that name something, a line of code or a link are enough for most of it. */
float substance_of(const Solution *solution);
