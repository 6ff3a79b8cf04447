/* A small index for a test to rank against. */
#pragma once

#include "derived/topics.h"
#include "search/rank/search.h"
#include "trace/analyser.h"

#define FIX "<p>Move the model with <code>model.to(device)</code> before the loop.</p>"
#define SOLVED_ONLY ((RankOptions){.limit = 5, .resolved_only = true})
#define WITH_RELATED ((RankOptions){.limit = 5, .resolved_only = true, .related = true})

#define OUT_OF_MEMORY "RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB"
#define ASSERT_TRIGGERED "RuntimeError: CUDA error: device-side assert triggered"
#define RAISED_IN(file, function, statement)                                               \
    "Traceback (most recent call last):\n  File \"train.py\", line 3, in main\n    go()\n" \
    "  File \"/env/site-packages/" file "\", line 9, in " function "\n    " statement "\n"

static struct {
    Arena arena;
    Index *index;
    const Snapshot *snapshot;
} forum;

static inline int forum_open(__attribute__((unused)) void **state)
{
    forum.index = index_new();
    forum.snapshot = NULL;
    return 0;
}

static inline int forum_close(__attribute__((unused)) void **state)
{
    snapshot_release(forum.snapshot);
    index_free(forum.index);
    arena_free(&forum.arena);
    return 0;
}

#define FORUM_TEST(name) cmocka_unit_test_setup_teardown(name, forum_open, forum_close)

static inline void post_to(SourceAddress address, Draft draft)
{
    index_put(forum.index, thread_derive(&forum.arena, address, topic_of(&forum.arena, draft)));
}

#define POST(...) post_to(FORUM, (Draft){__VA_ARGS__})

/* A thread that shows `error` in a code block, under a title that gives nothing away. */
static inline void post_error(int64_t id, const char *error, const char *answer)
{
    POST(id, arena_printf(&forum.arena, "Help wanted, number %d", (int)id).ptr,
         arena_printf(&forum.arena, "<pre><code>%s</code></pre>", error).ptr, .answer = answer);
}

/* Publishes what was posted. Earlier rankings are void. */
static inline const Snapshot *published(void)
{
    snapshot_release(forum.snapshot);
    index_publish(forum.index);
    return forum.snapshot = index_acquire(forum.index);
}

static inline Ranking classify_with(const char *paste, RankOptions options)
{
    const Diagnosis *diagnosis = diagnose(&forum.arena, str_from(paste));
    return rank_diagnosis(&forum.arena, published(), diagnosis, options);
}

static inline Ranking classify(const char *paste)
{
    return classify_with(paste, SOLVED_ONLY);
}

/* The ids, a space apart. Also checks what holds of every ranking. */
static inline Str ids_of(Ranking ranking)
{
    Buf ids = {0};
    for (size_t i = 0; i < ranking.count; i++) {
        const Hit *hit = &ranking.hits[i];
        assert_true(hit->score > 0 && hit->score <= (i ? hit[-1].score : 1));
        assert_true(hit->reason_count > 0);
        buf_printf(&ids, "%s%d", i ? " " : "", (int)hit->thread->id);
    }
    return buf_finish(&ids, &forum.arena);
}
