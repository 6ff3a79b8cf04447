/* Markdown reads `__init__` as a bold "init", and `a*b*c` as an italic "b". Whether emphasis was
 * meant shows only from what follows it, so it is first marked in the text and settled later. */
#pragma once

#include "base/buf.h"

/* Three of HTML_FREE_MARKS. */
#define BOLD_MARK "\x01"
#define ITALIC_MARK "\x02"
#define END_MARK "\x03"
#define ANY_MARK "[" BOLD_MARK ITALIC_MARK END_MARK "]"

/* A copy without the marks, and with the underscores and asterisks that were part of code. */
Str emphasis_settled(Arena *arena, Str marked);
