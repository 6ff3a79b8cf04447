/* Who takes part in an issue. */
#pragma once

#include "thread/post_text.h"

/* The posts that people wrote, the report first. */
typedef struct {
    const Topic *topic;
    size_t count;
    const PostText *texts;
    const PostText *guessed; /* the same, with each that may be the asker's taken for it */
    const bool *is_disputed; /* for each of them */
    bool is_abandoned;       /* it was closed for lack of an answer, by a bot or by hand */
} Discussion;

/* The report always stays. Lowers `*count`. */
const PostText *without_bots(Arena *arena, const PostText *texts, size_t *count);

/* An archive may have lost the comments' authors: a comment then may be the
 * asker's unless it speaks to the asker, or as a maintainer does. */
Discussion discussion_of(Arena *arena, const Topic *topic, const PostText *texts);

/* Was the issue closed with this post, give or take a moment? */
bool closes_issue(const Topic *topic, const Post *post);

/* Does the asker, or do two others, later say that the error is still there? */
bool is_disputed(const Discussion *discussion, const PostText *text);
