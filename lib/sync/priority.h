/* Which new topics are worth fetching first. */
#pragma once

#include "store/crawl/queue.h"

bool title_suggests_error(Str title);
CrawlPriority priority_of_new(bool has_error, bool is_solved);
