/* The part of a message that says which error it is. */
#pragma once

#include "base/str.h"

/* Without what wrappers put before it and the hints that libraries put after; at most MASKED_BYTES.
 */
Str own_words(Str message);

/* The first sentence of those words, as far as it is the error's and not its reporter's. */
Str headline_of(Str type, Str text);
