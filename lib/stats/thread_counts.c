#include "stats/thread_counts.h"

#include "base/map.h"
#include "base/vec.h"

#include <time.h>

#define EPOCH_WEEKDAY 3 /* 1 January 1970 was a Thursday; Monday is 0 */

typedef struct {
    uint32_t row;
    int64_t ms;
} Wait;

static Instant period_start(Instant when, Interval interval)
{
    if (when == INSTANT_UNKNOWN || interval == INTERVAL_NONE)
        return INSTANT_UNKNOWN;
    Instant day = start_of_day(when);
    if (interval == INTERVAL_WEEK)
        return day - (day / MS_PER_DAY % 7 + 7 + EPOCH_WEEKDAY) % 7 * MS_PER_DAY;
    struct tm date = {.tm_mday = 1};
    if (interval == INTERVAL_MONTH)
        gmtime_r(&(time_t){day / MS_PER_SECOND}, &date);
    return day - (date.tm_mday - 1) * MS_PER_DAY;
}

static uint64_t group_key(const Thread *thread, Instant period, Grouping grouping)
{
    uint64_t key = hash_str((Str){(const char *)&period, sizeof period},
                            grouping.by_kind ? thread->kind->number : 0);
    if (grouping.by_family)
        key = hash_str(str_from(thread->kind->family), key);
    return grouping.by_source ? hash_str(thread->source, key) : key;
}

static int by_row_then_wait(const void *left, const void *right)
{
    const Wait *a = left, *b = right;
    return a->row != b->row ? ORDER(a->row, b->row) : ORDER(a->ms, b->ms);
}

static double quantile_hours(const Wait *sorted, size_t count, double share)
{
    double position = share * (double)(count - 1);
    size_t below = (size_t)position, above = MIN(below + 1, count - 1);
    double ms = (double)sorted[below].ms +
                (position - (double)below) * (double)(sorted[above].ms - sorted[below].ms);
    return ms / (double)MS_PER_HOUR;
}

static void add_quantiles(ThreadCounts *rows, Wait *waits, size_t count)
{
    SORT(waits, count, by_row_then_wait);
    for (size_t first = 0; first < count;) {
        ThreadCounts *row = &rows[waits[first].row];
        row->median_hours = quantile_hours(waits + first, row->timed_threads, 0.5);
        row->p90_hours = quantile_hours(waits + first, row->timed_threads, 0.9);
        first += row->timed_threads;
    }
}

/* Only what is grouped by may break a tie: the rest of a sample is an accident of the index. */
static int by_period_then_size(const void *left, const void *right, void *context)
{
    const ThreadCounts *a = left, *b = right;
    const Grouping *grouping = context;
    int order = ORDER(a->period, b->period);
    if (!order)
        order = ORDER(b->threads, a->threads);
    if (!order && grouping->by_kind)
        order = strcmp(a->sample->kind->id, b->sample->kind->id);
    if (!order && grouping->by_family)
        order = strcmp(a->sample->kind->family, b->sample->kind->family);
    return order ? order : str_compare(a->sample->source, b->sample->source);
}

/* 0 if the thread is unresolved, or its times say nothing. */
static int64_t ms_to_answer(const Thread *thread)
{
    if (thread->created_at == INSTANT_UNKNOWN || thread->answer.created_at == INSTANT_UNKNOWN)
        return 0;
    return MAX(thread->answer.created_at - thread->created_at, 0);
}

ThreadGroups count_threads(Arena *arena, const Snapshot *snapshot, const ThreadFilter *filter,
                           Grouping grouping)
{
    VEC(ThreadCounts) rows = {0};
    VEC(Wait) waits = {0};
    Map row_by_key = {0};
    size_t cursor = 0;
    for (const Thread *thread; (thread = next_passing(snapshot, filter, &cursor));) {
        Instant period = period_start(thread->created_at, grouping.interval);
        uint64_t key = group_key(thread, period, grouping);
        uint32_t at = map_get(&row_by_key, key);
        if (at >= rows.count) {
            at = (uint32_t)rows.count;
            map_put(&row_by_key, key, at);
            vec_push(&rows, (ThreadCounts){thread, period});
        }
        ThreadCounts *row = &rows.items[at];
        row->threads++;
        row->accepted += thread->resolution == RESOLUTION_ACCEPTED;
        row->confirmed += thread->resolution == RESOLUTION_CONFIRMED;
        row->fixed += thread->resolution == RESOLUTION_FIXED;
        row->answered += thread->resolution == RESOLUTION_ANSWERED;
        if (ms_to_answer(thread)) {
            row->timed_threads++;
            vec_push(&waits, (Wait){at, ms_to_answer(thread)});
        }
    }
    add_quantiles(rows.items, waits.items, waits.count);

    ThreadCounts *sorted = arena_copy(arena, rows.items, rows.count * sizeof *sorted);
    qsort_r(sorted, rows.count, sizeof *sorted, by_period_then_size, &grouping);
    ThreadGroups groups = {sorted, rows.count};
    vec_each(row, &rows) {
        groups.threads += row->threads;
        groups.accepted += row->accepted;
        groups.confirmed += row->confirmed;
        groups.fixed += row->fixed;
        groups.answered += row->answered;
    }
    map_free(&row_by_key);
    vec_free(&waits);
    vec_free(&rows);
    return groups;
}
