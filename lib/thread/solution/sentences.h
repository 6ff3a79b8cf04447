/* Prose, a sentence at a time. */
#pragma once

#include "base/regex.h"
#include "thread/post_text.h"

/* People say how it went in few words. Beyond this many sentences, a post is a log or an essay. */
#define MAX_SENTENCES 60

/* Returns the next sentence or line, trimmed, and leaves `*rest` after it. */
Str sentence_next(Str *rest);

/* The sentences of a post's own prose. Set `text`, and leave the rest zero. */
typedef struct {
    const PostText *text;
    size_t next_block, count;
    Str lines, line;
} Sentences;

/* False at the end, or after MAX_SENTENCES. */
bool sentences_next(Sentences *sentences, Str *sentence);

#define FOLDED_MAX 600

/* Wording, as patterns want to see it: in lower case, with single spaces and no apostrophes, since
 * people write "doesn't", "doesn’t" and "doesnt" alike. What does not fit is left out. */
typedef struct {
    size_t len;
    char bytes[FOLDED_MAX];
} Folded;

Str sentence_fold(Str sentence, Folded *room);

/* Does the pattern match one of the post's sentences, folded? */
bool post_says(const PostText *text, Regex *pattern);

/* Is this line of a paragraph really code, or a program's output, that nobody fenced? */
bool line_is_code(Str line);

/* Fenced or not. */
bool post_has_code(const PostText *text);
