/* An answer cut into the pieces that an excerpt takes or leaves whole: sentences and code. */
#pragma once

#include "base/vec.h"
#include "thread/post_text.h"

typedef struct {
    Str text; /* lies within its block's */
    const Block *block;
    Str gap; /* the white space between it and the one before */
    bool is_code;
    bool is_quoted;
    bool is_cut_before, is_cut_after; /* set by whoever abridges it */
} Passage;

typedef VEC(Passage) PassageList;

/* Without greetings, thanks and signatures. Borrows from `answer`; free with vec_free. */
PassageList passages_of(const PostText *answer);
