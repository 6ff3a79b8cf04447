/* Which pull request or commit closed an issue. The REST API's issue does not say. No I/O. */
#pragma once

#include "base/vec.h"
#include "store/crawl/parts.h"

typedef VEC(MergedFix) MergedFixes;

/* If `pull` was merged, adds it once for each issue of `repository` that it says that it fixes. */
void fixes_of_pull(Arena *arena, const json_t *pull, Str repository, MergedFixes *fixes);

/* Adds the changes that an issue's events show to have closed it. */
void fixes_of_timeline(Arena *arena, const json_t *events, const Topic *topic, MergedFixes *fixes);

/* Is it closed, and not as "not planned" or as a duplicate? */
bool issue_may_be_fixed(const Issue *issue);

/* Makes the fix that was merged as the issue closed its closing change, if there is one. */
void issue_choose_fix(Issue *issue, const MergedFix *fixes, size_t count);
