/* A program that leaves through sys.exit prints no traceback: only a line that says what is wrong.
 */
#pragma once

#include "trace/input/prefix.h"

typedef struct {
    uint64_t line;
    unsigned lines_since;
    size_t len;
    char text[240];
} LastWords;

/* Notes a writer's line of output. `*words` starts as NULL, and is the caller's to free. */
void last_words_note(LastWords **words, uint64_t line, const Prefix *prefix, bool is_progress);

/* The complaint that the writer's output ended in, or an empty string. */
Str last_words_text(const LastWords *words);

/* Do they say that the program gives up, whatever its reason? */
bool last_words_give_up(Str words);
