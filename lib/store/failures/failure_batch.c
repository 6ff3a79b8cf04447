#include "store/failures/failure_batch.h"

#include "base/utf8.h"

/* Some 50,000 distinct jobs, and any number of reports without a job that repeat themselves. */
#define BATCH_MAX_BYTES (16 * MIB)

uint64_t failure_count_key(const FailureCount *count)
{
    uint64_t key = (uint64_t)start_of_day(count->first_at);
    key = hash_str(count->fingerprint, hash_str(count->kind, key));
    for (size_t i = 0; i < count->label_count; i++)
        key = hash_str(count->labels[i].value, hash_str(count->labels[i].name, key));
    return key;
}

static int by_name(const void *a, const void *b)
{
    return str_compare(((const FailureLabel *)a)->name, ((const FailureLabel *)b)->name);
}

/* One label that the store refused would hold back every report behind it. */
static bool is_storable(Str text, size_t max_bytes)
{
    return text.len && text.len <= max_bytes && utf8_is_clean(text);
}

/* The result borrows from `report`, and keeps its labels in `labels`. */
static FailureCount count_of(const FailureReport *report, FailureLabel labels[FAILURE_MAX_LABELS])
{
    FailureCount count = {.kind = report->kind,
                          .fingerprint = report->fingerprint,
                          .labels = labels,
                          .job = report->job_id.len ? hash_str(report->job_id, 0) : 0,
                          .revision = report->revision,
                          .first_at = report->at,
                          .last_at = report->at,
                          .count = 1,
                          .without_precedent = !report->has_precedent};
    for (size_t i = 0; i < MIN(report->label_count, FAILURE_MAX_LABELS); i++)
        if (is_storable(report->labels[i].name, FAILURE_MAX_LABEL_NAME) &&
            is_storable(report->labels[i].value, FAILURE_MAX_LABEL_VALUE))
            labels[count.label_count++] = report->labels[i];
    SORT(labels, count.label_count, by_name);
    return count;
}

static FailureCount copy_of(Arena *arena, FailureCount count)
{
    FailureLabel *labels = ARENA_NEW(arena, FailureLabel, count.label_count);
    for (size_t i = 0; i < count.label_count; i++)
        labels[i] = (FailureLabel){arena_str(arena, count.labels[i].name),
                                   arena_str(arena, count.labels[i].value)};
    count.labels = labels;
    count.kind = arena_str(arena, count.kind);
    count.fingerprint = arena_str(arena, count.fingerprint);
    return count;
}

void failure_count_merge(FailureCount *sum, const FailureCount *more)
{
    sum->first_at = MIN(sum->first_at, more->first_at);
    sum->last_at = MAX(sum->last_at, more->last_at);
    sum->count += more->count;
    sum->without_precedent += more->without_precedent;
}

bool failure_batch_add(FailureBatch *batch, const FailureReport *report)
{
    FailureLabel labels[FAILURE_MAX_LABELS];
    FailureCount count = count_of(report, labels);
    uint64_t key = count.job ? count.job : failure_count_key(&count);
    uint32_t place = map_get(&batch->places, key);
    bool is_full = batch->arena.allocated + batch->counts.count * sizeof count > BATCH_MAX_BYTES;
    if (place == MAP_ABSENT) {
        if (is_full)
            return false;
        map_put(&batch->places, key, (uint32_t)batch->counts.count);
        vec_push(&batch->counts, copy_of(&batch->arena, count));
    } else if (!count.job) {
        failure_count_merge(&batch->counts.items[place], &count);
    } else if (count.revision > batch->counts.items[place].revision) {
        if (is_full)
            return false;
        batch->counts.items[place] = copy_of(&batch->arena, count);
    }
    batch->reports++;
    return true;
}

void failure_batch_clear(FailureBatch *batch)
{
    arena_free(&batch->arena);
    vec_free(&batch->counts);
    map_free(&batch->places);
    *batch = (FailureBatch){0};
}
