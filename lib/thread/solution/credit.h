/* The post that closes a thread, accepted or confirming, often only says "thanks, that worked".
 * Which post deserves the credit? */
#pragma once

#include "thread/post_text.h"

/* Each returns `closing`, one of `texts`, or the earlier reply that holds the fix. The forum's mark
 * is moved only off a post with nothing in it, so the first is the slower to move. */
const PostText *fix_behind_accepted(const PostText *texts, const PostText *closing);
const PostText *fix_behind_confirmation(const PostText *texts, const PostText *closing);

/* Does the text have this username, as a word of its own? */
bool is_named(Str author, Str text);
