#include "trace/job/summary.h"

#include "base/utf8.h"

#include <signal.h>

JobSummary *summary_new(void)
{
    JobSummary *summary = xcalloc(1, sizeof *summary);
    summary->exit_code = EXIT_CODE_UNKNOWN;
    return summary;
}

static void job_error_free(JobError *error)
{
    stack_free(&error->entry.stack);
    vec_free(&error->reporters);
}

void summary_free(JobSummary *summary)
{
    if (!summary)
        return;
    vec_each(error, &summary->errors)
        job_error_free(error);
    vec_free(&summary->errors);
    vec_free(&summary->files);
    vec_free(&summary->observations);
    vec_free(&summary->skipped);
    vec_free(&summary->strings);
    dumps_free(&summary->dumps);
    buf_free(&summary->opening);
    map_free(&summary->interned);
    arena_free(&summary->arena);
    free(summary);
}

Str summary_intern(JobSummary *summary, Str text)
{
    if (!text.len)
        return (Str){0};
    uint64_t key = hash_str(text, 0);
    uint32_t known = map_get(&summary->interned, key);
    if (known != MAP_ABSENT)
        return summary->strings.items[known];
    if (summary->arena.allocated > SUMMARY_TEXT_BYTES)
        return (Str){0};
    Str clean = utf8_cleaned(&summary->arena, str_take(text, 2 * PATH_BYTES));
    map_put(&summary->interned, key, (uint32_t)summary->strings.count);
    vec_push(&summary->strings, arena_str(&summary->arena, utf8_truncate(clean, PATH_BYTES)));
    return summary->strings.items[summary->strings.count - 1];
}

uint32_t summary_add_file(JobSummary *summary, LogFile file)
{
    file.name = summary_intern(summary, file.name);
    file.host = summary_intern(summary, file.host);
    if (summary->files.count < JOB_FILES)
        vec_push(&summary->files, file);
    return (uint32_t)summary->files.count - 1;
}

void summary_observe(JobSummary *summary, Observation observation)
{
    if (summary->observations.count == JOB_OBSERVATIONS)
        return;
    observation.process.host = summary_intern(summary, observation.process.host);
    observation.text = summary_intern(summary, observation.text);
    vec_push(&summary->observations, observation);
}

int summary_compare_entries(const JobSummary *summary, const ErrorEntry *a, const ErrorEntry *b)
{
    const LogFile *in_a = &summary->files.items[a->file], *in_b = &summary->files.items[b->file];
    int order = a->file == b->file ? 0
                                   : strverscmp(in_a->name.len ? in_a->name.ptr : "",
                                                in_b->name.len ? in_b->name.ptr : "");
    order = order ? order : str_compare(in_a->host, in_b->host);
    order = order ? order : ORDER(a->position.order, b->position.order);
    order = order ? order : ORDER(a->error.process.rank, b->error.process.rank);
    return order ? order : str_compare(a->error.message, b->error.message);
}

/* Reports are kept apart wherever the verdict may give them different fates. */
static uint64_t key_of(const JobSummary *summary, const ErrorEntry *entry)
{
    const LogFile *file = &summary->files.items[entry->file];
    uint64_t key = hash_str(entry->position.test, entry->error.fingerprint);
    key = hash_pair(hash_pair(key, entry->sequel), file->attempt);
    if (entry->position.is_kernels)
        key = hash_pair(key, (uint64_t)(entry->position.at.local / HOUR_SECONDS) + 1);
    return key;
}

/* Each has room of its own, so that no number of survived errors can crowd out a fatal one. */
typedef enum { ROOM_WARNINGS, ROOM_SURVIVED, ROOM_KERNEL, ROOM_FATAL } Room;

static Room room_of(const ErrorEntry *entry)
{
    if (entry->evidence == EVIDENCE_WARNING)
        return ROOM_WARNINGS;
    if (entry->sequel >= SEQUEL_SURVIVED)
        return ROOM_SURVIVED;
    return entry->position.is_kernels ? ROOM_KERNEL : ROOM_FATAL;
}

static int worth_of(const ErrorEntry *entry)
{
    return 8 * !entry->sequel + 4 * (entry->is_uncaught || entry_is_death(entry)) +
           2 * !entry_is_secondary(entry) + (entry->evidence == EVIDENCE_RUNTIME);
}

static bool is_less_needed(const JobSummary *summary, const ErrorEntry *a, const ErrorEntry *b)
{
    if (room_of(a) == ROOM_KERNEL && a->position.at.local != b->position.at.local)
        return a->position.at.local < b->position.at.local;
    if (room_of(a) == ROOM_FATAL && worth_of(a) != worth_of(b))
        return worth_of(a) < worth_of(b);
    return summary_compare_entries(summary, a, b) > 0;
}

/* An empty place for `entry`, or NULL if it is the one that has to go. */
static JobError *make_room(JobSummary *summary, const ErrorEntry *entry)
{
    static const size_t SIZES[] = {WARNINGS, SURVIVED_ERRORS, KERNEL_ERRORS, FATAL_ERRORS};
    size_t taken = 0;
    JobError *least = NULL;
    vec_each(error, &summary->errors) {
        if (room_of(&error->entry) != room_of(entry))
            continue;
        taken++;
        if (!least || is_less_needed(summary, &error->entry, &least->entry))
            least = error;
    }
    if (!least || taken < SIZES[room_of(entry)]) {
        vec_push(&summary->errors, (JobError){0});
        return &summary->errors.items[summary->errors.count - 1];
    }
    summary->errors_omitted++;
    if (is_less_needed(summary, entry, &least->entry))
        return NULL;
    summary->reporter_count -= least->reporters.count;
    job_error_free(least);
    return least;
}

/* Within a file the fuller report stands at the place of the first, unless they are two ranks'. */
static void merge_entries(JobSummary *summary, ErrorEntry *known, const ErrorEntry *again)
{
    bool is_earlier = summary_compare_entries(summary, again, known) < 0;
    bool is_better =
        entry_says_more(again, known) || (is_earlier && !entry_says_more(known, again));
    const ErrorEntry *other = is_better ? known : again;
    ErrorEntry merged = is_better ? entry_copy(again) : *known;
    if (is_better != is_earlier && other->file == merged.file &&
        other->evidence != EVIDENCE_WARNING) {
        merged.position.order = other->position.order;
        if (!process_is_known(merged.error.process)) {
            merged.error.input_line = other->error.input_line;
            merged.error.process = other->error.process;
            merged.error.process.host = summary_intern(summary, other->error.process.host);
        }
    }
    if (!merged.link) {
        merged.link = other->link;
        merged.linked_to = other->linked_to;
    }
    merged.is_uncaught |= other->is_uncaught;
    merged.is_logged &= other->is_logged;
    merged.error.count = known->error.count + again->error.count;
    if (is_better)
        stack_free(&known->stack);
    *known = merged;
}

static void add_reporter(JobSummary *summary, JobError *error, Reporter reporter)
{
    if (summary->reporter_count >= JOB_REPORTERS)
        return;
    reporter.process.host = summary_intern(summary, reporter.process.host);
    if (error->reporters.count) {
        Reporter last = error->reporters.items[error->reporters.count - 1];
        if (last.file == reporter.file && process_equal(last.process, reporter.process))
            return;
    }
    vec_push(&error->reporters, reporter);
    summary->reporter_count++;
}

void summary_add_error(JobSummary *summary, const ErrorEntry *entry, const Reporter *reporters,
                       size_t reporter_count)
{
    uint64_t key = key_of(summary, entry);
    JobError *found = NULL;
    vec_each(error, &summary->errors)
        if (error->key == key && room_of(&error->entry) == room_of(entry))
            found = error;
    if (found)
        merge_entries(summary, &found->entry, entry);
    else if ((found = make_room(summary, entry)))
        *found = (JobError){entry_copy(entry), key};

    for (size_t i = 0; found && i < reporter_count; i++)
        add_reporter(summary, found, reporters[i]);
}

void summary_skip_file(JobSummary *summary, SkippedFile skipped)
{
    if (summary->skipped.count < JOB_FILES)
        vec_push(&summary->skipped, (SkippedFile){summary_intern(summary, skipped.name),
                                                  summary_intern(summary, skipped.reason)});
}

void summary_offer_opening(JobSummary *summary, Str file_name, Str opening)
{
    int order = str_compare(file_name, summary->opening_file);
    if (!opening.len || (summary->opening.len &&
                         (order ? order : str_compare(opening, buf_str(&summary->opening))) >= 0))
        return;
    summary->opening_file = summary_intern(summary, file_name);
    buf_cut(&summary->opening, 0);
    buf_add(&summary->opening, opening);
}

/* Launchers end the healthy ranks with SIGTERM, and NCCL ends those that waited with SIGABRT. */
static int64_t interest_of(int32_t exit_code)
{
    int number = signal_of_exit_code(exit_code);
    if (exit_code == EXIT_CODE_UNKNOWN || !exit_code)
        return exit_code ? 0 : 1;
    int64_t tier = number == SIGTERM ? 2 : number == SIGABRT ? 3 : number ? 5 : 4;
    return (tier << 32) - exit_code;
}

void summary_add_ending(JobSummary *summary, int32_t exit_code, JobState state,
                        Timestamp started_at)
{
    if (interest_of(exit_code) > interest_of(summary->exit_code))
        summary->exit_code = exit_code;
    summary->state = MAX(summary->state, state);
    summary->started_at = timestamp_earlier(summary->started_at, started_at);
}

void summary_merge(JobSummary *into, const JobSummary *other)
{
    uint32_t *files = xcalloc(other->files.count + 1, sizeof *files);
    for (size_t i = 0; i < other->files.count; i++)
        files[i] = summary_add_file(into, other->files.items[i]);
    vec_each(each, &other->observations) {
        Observation observation = *each;
        observation.file = files[each->file];
        summary_observe(into, observation);
    }
    vec_each(error, &other->errors) {
        ErrorEntry entry = error->entry;
        entry.file = files[entry.file];
        Reporter *reporters = xcalloc(error->reporters.count + 1, sizeof *reporters);
        for (size_t i = 0; i < error->reporters.count; i++)
            reporters[i] = (Reporter){files[error->reporters.items[i].file],
                                      error->reporters.items[i].process};
        summary_add_error(into, &entry, reporters, error->reporters.count);
        free(reporters);
    }
    free(files);
    into->errors_omitted += other->errors_omitted;
    vec_each(skipped, &other->skipped)
        summary_skip_file(into, *skipped);
    dumps_merge(&into->dumps, &other->dumps);
    summary_offer_opening(into, other->opening_file, buf_str(&other->opening));
    summary_add_ending(into, other->exit_code, other->state, other->started_at);
}
