/* The statistics that /kinds/{kind} shows too, as fields of the object that is open. */
#pragma once

#include "stats/fix_counts.h"
#include "stats/thread_counts.h"

void render_figures(Buf *out, const ThreadCounts *counts);
void render_fix_counts(Buf *out, const KindFixes *kind);
