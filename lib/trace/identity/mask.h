/* A message without the values that differ from one run to the next. */
#pragma once

#include "base/buf.h"

/* Appends `text` with <n> for numbers, sizes and shapes, <path> for files and URLs, and <id> for
 * addresses, hashes and hosts. Each run of white space becomes one space. Names stay, those of
 * shared libraries included. */
void mask_values(Buf *out, Str text);
