/* Links to a topic and its posts. A link is either a path, which starts with a slash and is joined
 * to the source's address when the thread is loaded, or a whole URL that an import gave. Both are
 * well formed, whatever the forum sent. */
#pragma once

#include "thread/topic.h"

Str topic_link(Arena *arena, const Topic *topic);
Str post_link(Arena *arena, const Topic *topic, const Post *post);
Str change_link(Arena *arena, const Topic *topic); /* to the change that closed an issue */

/* The URL that `link` stands for, which ends in `link`; or empty, for a path without an origin. */
Str link_url(Arena *arena, Str source_url, Str link);
