/* Was an issue fixed by a change to its project, and which? */
#pragma once

#include "thread/resolution.h"
#include "thread/solution/speakers.h"

/* The comment that says that the code was fixed, or that names the change which closed the issue.
 * NULL if there is none, or if somebody has since found the error still there. */
const PostText *find_fix_notice(const Discussion *discussion);

/* `notice` may be NULL. */
FixingChange change_of(Arena *arena, const Discussion *discussion, const PostText *notice);

/* "Fixed by pull request #12: ...", for an issue that a change closed without a word. */
RichText change_excerpt(Arena *arena, const Issue *issue, FixingChange change);
