/* Did the asker say that the problem is solved? */
#pragma once

#include "thread/post_text.h"

/* The asker's post that says so, or NULL. `head_start` is the points
 * for what else speaks for success. */
const PostText *find_confirmation(Str title, const PostText *texts, size_t count, int head_start);
