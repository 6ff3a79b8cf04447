#include "stats/fix_counts.h"

#include "base/vec.h"
#include "stats/listing.h"

/* In both orders the empty entries come last, where the counts leave them out. */

static int by_threads(const void *left, const void *right)
{
    const FixCount *a = left, *b = right;
    if (a->threads != b->threads || !a->threads)
        return ORDER(b->threads, a->threads);
    return strcmp(a->fix->id, b->fix->id);
}

static int by_resolved(const void *left, const void *right)
{
    const KindFixes *a = left, *b = right;
    if (a->resolved != b->resolved || !a->resolved)
        return ORDER(b->resolved, a->resolved);
    return strcmp(a->kind->id, b->kind->id);
}

static void count_thread(KindFixes *kind, const Thread *thread)
{
    kind->resolved++;
    kind->with_fix += thread->answer.fix_count > 0;
    for (size_t i = 0; i < thread->answer.fix_count; i++) {
        FixCount *fix = &kind->fixes[thread->answer.fixes[i]->number];
        fix->fix = thread->answer.fixes[i];
        kind->fix_count += fix->threads++ == 0;
        keep_best(fix->examples, &fix->example_count, FIX_EXAMPLES, thread, SORT_HELPFUL);
    }
}

const KindFixes *count_fixes(Arena *arena, const Snapshot *snapshot, ThreadFilter filter,
                             size_t *count)
{
    KindFixes *kinds = ARENA_NEW(arena, KindFixes, kind_count());
    filter.resolutions &= SOLVED_RESOLUTIONS;
    *count = 0;
    size_t cursor = 0;
    for (const Thread *thread; (thread = next_passing(snapshot, &filter, &cursor));) {
        KindFixes *kind = &kinds[thread->kind->number];
        if (!kind->kind) {
            *kind = (KindFixes){thread->kind, .fixes = ARENA_NEW(arena, FixCount, fix_count())};
            ++*count;
        }
        count_thread(kind, thread);
    }
    SORT(kinds, kind_count(), by_resolved);
    for (size_t i = 0; i < *count; i++)
        SORT(kinds[i].fixes, fix_count(), by_threads);
    return kinds;
}
