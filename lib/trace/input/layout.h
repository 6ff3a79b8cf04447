/* Line breaks that the program never wrote: a terminal's or a mail program's wrapping, and the
 * blank line that some editors put after every line. */
#pragma once

#include "base/str.h"

/* The zero Layout is a text that was left alone. */
typedef struct {
    size_t width;     /* in characters; 0 if lines were not wrapped */
    bool keeps_words; /* wrapped between words, not at the last column */
    bool is_double_spaced;
} Layout;

Layout layout_of(Str head);

/* Is `next` the rest of `line`? */
bool layout_continues(Layout layout, Str line, Str next);

/* If so, did the break take the place of a space? */
bool layout_dropped_space(Layout layout, Str line, Str next);
