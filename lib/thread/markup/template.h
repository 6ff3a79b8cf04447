/* The parts of an issue that its template asked for, and that say nothing of its error. */
#pragma once

#include "thread/markup/block.h"

/* Marks the usual headings, checklists and descriptions of the environment. `raw` is the Markdown
 * that the blocks came from. */
void blocks_mark_boilerplate(Str raw, BlockList *blocks);
