/* A program that leaves through sys.exit prints no traceback: only a line that says what is wrong.
 */
#pragma once

#include "base/str.h"

#define LAST_WORDS_BYTES 240

typedef struct {
    uint64_t line;
    unsigned lines_since;
    size_t len;
    char text[LAST_WORDS_BYTES];
} LastWords;

/* As much of a line as is kept. */
Str last_words_of(Str body);

/* Notes a writer's line of output. `*words` starts as NULL, and is the caller's to free. */
void last_words_note(LastWords **words, uint64_t line, Str body, bool is_complaint,
                     bool is_progress);

/* The complaint that the writer's output ended in, or an empty string. */
Str last_words_text(const LastWords *words);

/* Do they say that something is wrong? That the program gives up, whatever its reason? */
bool last_words_complain(Str words);
bool last_words_give_up(Str words);
