/* What snapshots hold, and that their answers do not depend on the index's history. */
#include "base/spawn.h"
#include "derived/topics.h"
#include "search/rank/search.h"
#include "trace/analyser.h"

#include <stdatomic.h>

#define THREADS 700
#define VERSIONS 2

static uint64_t next_random(uint64_t *seed, uint64_t below)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % below;
}

#define PICK(seed, array) ((array)[next_random(seed, COUNT_OF(array))])

static const char *const nouns[] = {"tensor", "weight", "module",  "batch",  "layer", "index",
                                    "label",  "buffer", "sampler", "stride", "mask",  "graph"};

/* A few errors that many threads share, and many that are nearly alike. */
static const char *random_error(Arena *arena, uint64_t *seed)
{
    static const char *const common[] = {
        "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB",
        "RuntimeError: expected scalar type Long but found Float",
    };
    if (next_random(seed, 2))
        return PICK(seed, common);
    const char *first = PICK(seed, nouns), *second = PICK(seed, nouns), *third = PICK(seed, nouns);
    return arena_printf(arena, "ValueError: the %s of a %s must have a %s", first, second, third)
        .ptr;
}

/* Two sources share each id, and many threads tie. */
static const Thread *random_thread(Arena *arena, uint64_t *seed, size_t number)
{
    Draft draft = {.id = (int64_t)number / 2 + 1};
    const char *noun = PICK(seed, nouns);
    draft.title = next_random(seed, 4) ? arena_printf(arena, "My %s, take %zu", noun, number).ptr
                                       : random_error(arena, seed);
    draft.question = arena_printf(arena, "<pre>%s</pre>", random_error(arena, seed)).ptr;
    if (next_random(seed, 3))
        draft.answer = arena_printf(arena, "<p>Check the %s.</p>", PICK(seed, nouns)).ptr;
    SourceAddress address =
        number % 2 ? FORUM : (SourceAddress){S("other.test"), S("https://other.test")};
    return thread_derive(arena, address, topic_of(arena, draft));
}

static Arena forum_arena;
static const Thread *forum[THREADS][VERSIONS];

static int derive_forum(__attribute__((unused)) void **state)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < THREADS; i++)
        for (size_t version = 0; version < VERSIONS; version++)
            forum[i][version] = random_thread(&forum_arena, &seed, i);
    return 0;
}

static int free_forum(__attribute__((unused)) void **state)
{
    arena_free(&forum_arena);
    return 0;
}

TEST(changes_show_only_once_published_and_never_in_older_snapshots)
{
    Index *index = index_new();
    Arena arena = {0};
    index_put(index, thread_of(&arena, (Draft){1, "First"}));
    index_put(index, thread_of(&arena, (Draft){2, "Second"}));
    const Snapshot *empty = index_acquire(index);
    index_publish(index);
    const Snapshot *both = index_acquire(index);
    index_put(index, thread_of(&arena, (Draft){1, "Edited"}));
    arena_free(&arena);
    index_remove(index, FORUM.name, 2);
    index_remove(index, S("unknown.test"), 1);
    index_publish(index);
    const Snapshot *edited = index_acquire(index);
    index_clear(index);
    index_publish(index);
    const Snapshot *cleared = index_acquire(index);

    assert_int_equal(snapshot_count(empty), 0);
    assert_int_equal(snapshot_count(both), 2);
    assert_str(snapshot_find(both, FORUM.name, 1)->title, "First");
    assert_str(snapshot_find(both, FORUM.name, 2)->url, "https://forum.test/t/slug/2");
    assert_int_equal(snapshot_count(edited), 1);
    assert_str(snapshot_find(edited, FORUM.name, 1)->title, "Edited");
    assert_null(snapshot_find(edited, FORUM.name, 2));
    assert_int_equal(snapshot_count(cleared), 0);
    assert_null(snapshot_next(cleared, &(size_t){0}));

    snapshot_release(empty);
    snapshot_release(both);
    snapshot_release(edited);
    snapshot_release(cleared);
    index_free(index);
}

/* Returns how many hits there were. */
static size_t assert_same_ranking(Ranking a, Ranking b)
{
    assert_int_equal(a.count, b.count);
    assert_int_equal(a.resolved_matches, b.resolved_matches);
    assert_int_equal(a.unresolved_matches, b.unresolved_matches);
    for (size_t i = 0; i < a.count; i++) {
        assert_true(str_equal(a.hits[i].thread->url, b.hits[i].thread->url));
        assert_true(a.hits[i].score == b.hits[i].score);
        assert_int_equal(a.hits[i].match, b.hits[i].match);
    }
    return a.count;
}

static size_t assert_same_answers(const Snapshot *a, const Snapshot *b, uint64_t *seed)
{
    Arena arena = {0};
    RankOptions options = {.limit = 1 + next_random(seed, 12)};
    options.resolved_only = next_random(seed, 2);
    options.source = next_random(seed, 4) ? S("") : FORUM.name;
    Str text = str_from(random_error(&arena, seed));
    const Diagnosis *diagnosis = diagnose(&arena, text);
    size_t hits = assert_same_ranking(rank_diagnosis(&arena, a, diagnosis, options),
                                      rank_diagnosis(&arena, b, diagnosis, options));
    assert_same_ranking(search_words(&arena, a, text, options, NULL).ranking,
                        search_words(&arena, b, text, options, NULL).ranking);

    const Thread *named = forum[next_random(seed, THREADS)][0];
    const Thread *in_a = snapshot_find(a, named->source, named->id);
    const Thread *in_b = snapshot_find(b, named->source, named->id);
    assert_int_equal(!in_a, !in_b);
    if (in_a && in_b)
        assert_same_ranking(rank_similar(&arena, a, in_a, options),
                            rank_similar(&arena, b, in_b, options));
    arena_free(&arena);
    return hits;
}

/* `present` follows what the index should hold. Batches are of every size, so segments are too. */
static void change_at_random(Index *index, const Thread **present, uint64_t *seed)
{
    uint64_t removals_in_ten = next_random(seed, 6);
    for (size_t left = (size_t)1 << next_random(seed, 10); left; left--) {
        size_t i = next_random(seed, THREADS);
        present[i] = next_random(seed, 10) < removals_in_ten ? NULL : PICK(seed, forum[i]);
        if (present[i])
            index_put(index, present[i]);
        else
            index_remove(index, forum[i][0]->source, forum[i][0]->id);
    }
    index_publish(index);
}

static size_t assert_like_a_fresh_index(Index *index, const Thread **present, uint64_t *seed)
{
    Index *fresh = index_new();
    size_t count = 0, walked = 0, hits = 0;
    for (size_t i = THREADS; i-- > 0;) {
        if (present[i])
            index_put(fresh, present[i]);
        count += present[i] != NULL;
    }
    index_publish(fresh);

    const Snapshot *a = index_acquire(index), *b = index_acquire(fresh);
    for (size_t cursor = 0; snapshot_next(a, &cursor);)
        walked++;
    assert_int_equal(walked, count);
    assert_int_equal(snapshot_count(a), count);
    for (size_t i = 0; i < 10; i++)
        hits += assert_same_answers(a, b, seed);
    snapshot_release(a);
    snapshot_release(b);
    index_free(fresh);
    return hits;
}

TEST(answers_do_not_depend_on_history)
{
    size_t hits = 0;
    for (uint64_t first_seed = 1; first_seed <= 3; first_seed++) {
        uint64_t seed = first_seed;
        Index *index = index_new();
        const Thread *present[THREADS] = {0};
        for (size_t round = 0; round < 30; round++) {
            change_at_random(index, present, &seed);
            hits += assert_like_a_fresh_index(index, present, &seed);
        }
        index_free(index);
    }
    assert_true(hits > 1000);
}

typedef struct {
    Index *index;
    atomic_bool is_over;
    atomic_size_t reads, torn_reads;
} Race;

static void *read_until_over(void *argument)
{
    Race *race = argument;
    for (uint64_t seed = 7; !race->is_over; race->reads++) {
        Arena arena = {0};
        const Diagnosis *diagnosis = diagnose(&arena, str_from(random_error(&arena, &seed)));
        const Snapshot *snapshot = index_acquire(race->index);
        Ranking ranking = rank_diagnosis(&arena, snapshot, diagnosis, (RankOptions){.limit = 5});
        for (size_t i = 0; i < ranking.count; i++) {
            const Thread *thread = ranking.hits[i].thread;
            race->torn_reads += snapshot_find(snapshot, thread->source, thread->id) != thread;
        }
        snapshot_release(snapshot);
        arena_free(&arena);
    }
    return NULL;
}

TEST(readers_see_whole_snapshots_while_the_writer_works)
{
    Race race = {.index = index_new()};
    pthread_t readers[3];
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        readers[i] = thread_spawn("reader", read_until_over, &race);
    const Thread *present[THREADS] = {0};
    uint64_t seed = 5;
    for (size_t round = 0; round < 100 || race.reads < 500; round++)
        change_at_random(race.index, present, &seed);
    race.is_over = true;
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        pthread_join(readers[i], NULL);
    assert_int_equal(race.torn_reads, 0);
    index_free(race.index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_show_only_once_published_and_never_in_older_snapshots),
        cmocka_unit_test(answers_do_not_depend_on_history),
        cmocka_unit_test(readers_see_whole_snapshots_while_the_writer_works),
    };
    return cmocka_run_group_tests(tests, derive_forum, free_forum);
}
