#include "trace/cause/listing.h"

#include <signal.h>

typedef VEC(int32_t) RankNumbers;

static bool is_same_error(const Suspect *a, const Suspect *b)
{
    return a->entry.error.fingerprint == b->entry.error.fingerprint &&
           str_equal(a->entry.position.test, b->entry.position.test);
}

static int64_t prominence_of(const Job *job, const Suspect *suspect)
{
    return 8 * (suspect == job->cause) + 4 * (suspect->entry.error.role == ROLE_CAUSE) +
           2 * suspect_is_fatal(suspect) + (suspect->entry.error.fate == FATE_SURVIVED);
}

/* Of one error's occurrences with different fates, the fatal one stands for all. */
static bool is_listed(const Job *job, const Suspect *suspect)
{
    if (!suspect->kept)
        return suspect == job->cause;
    vec_each(other, &job->suspects) {
        int64_t lead = prominence_of(job, other) - prominence_of(job, suspect);
        if (other->kept && is_same_error(other, suspect) && (lead ? lead > 0 : other < suspect))
            return false;
    }
    return true;
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const int32_t *)a, *(const int32_t *)b);
}

static Str ranks_of(const Job *job, const Suspect *suspect)
{
    RankNumbers numbers = {0};
    vec_each(other, &job->suspects) {
        if (!other->kept || !is_same_error(other, suspect) ||
            other->entry.error.fate != suspect->entry.error.fate)
            continue;
        vec_each(reporter, &other->kept->reporters) {
            const Rank *rank = ranks_find(&job->ranks, reporter->file, reporter->process);
            if (rank || reporter->process.rank >= 0)
                vec_push(&numbers, rank ? rank->number : reporter->process.rank);
        }
    }
    SORT(numbers.items, numbers.count, by_value);
    Str text = rank_list_text(job->arena, numbers.items, numbers.count);
    vec_free(&numbers);
    return text;
}

static LoggedError error_of(const Job *job, const Suspect *suspect)
{
    LoggedError error = suspect->entry.error;
    error.test = suspect->entry.position.test;
    if (error.role == ROLE_WARNING && error.fate == FATE_FATAL)
        error.fate = FATE_SURVIVED;
    if (suspect->kept) {
        const Rank *rank = ranks_find(&job->ranks, suspect->entry.file, error.process);
        error.input_file = job->summary->files.items[suspect->entry.file].name;
        error.process.host = ranks_host_of(&job->ranks, suspect->entry.file, error.process);
        error.process.rank = rank ? rank->number : error.process.rank;
        error.ranks = ranks_of(job, suspect);
    }
    vec_each(other, &job->suspects)
        if (other != suspect && other->kept && suspect->kept && is_same_error(other, suspect))
            error.count += other->entry.error.count;
    Str *texts[] = {&error.type,       &error.message,      &error.masked,
                    &error.input_file, &error.process.host, &error.test};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_str(job->arena, *texts[i]);
    frames_keep(job->arena, &error);
    return error;
}

/* A kernel's assertion has no Python frames, and a worker's may be all PyTorch's. The error that
 * brought it to light then shows where the user's code was. */
static void borrow_users_frame(LoggedError *cause, bool is_assertion, const Diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->error_count && !cause->users_frame; i++) {
        const LoggedError *other = &diagnosis->errors[i];
        if (other->role == ROLE_WRAPPER || (other->role == ROLE_SYMPTOM && is_assertion))
            cause->users_frame = other->users_frame;
    }
}

void list_errors(const Job *job, Diagnosis *diagnosis)
{
    LoggedError *errors = ARENA_NEW(job->arena, LoggedError, job->suspects.count), *cause = NULL;
    vec_each(suspect, &job->suspects) {
        if (!is_listed(job, suspect))
            continue;
        cause = suspect == job->cause ? &errors[diagnosis->error_count] : cause;
        errors[diagnosis->error_count++] = error_of(job, suspect);
    }
    diagnosis->errors = errors;
    diagnosis->errors_omitted = job->summary->errors_omitted;
    diagnosis->cause = cause;
    if (cause)
        borrow_users_frame(cause, job->cause->entry.is_assertion, diagnosis);
}

static RankState state_of(const Rank *rank, const Diagnosis *diagnosis)
{
    const Culprit *culprit = diagnosis->culprit;
    if (rank->is_guilty ||
        (culprit && culprit->rank < 0 && is_same_host(rank->host, culprit->host)))
        return RANK_CULPRIT;
    if (rank->has_cause || rank->has_error)
        return RANK_FAILED;
    if (rank->has_symptom || rank->wait)
        return RANK_WAITED;
    if (rank->was_signalled || rank->exit_code == -SIGTERM || diagnosis->outcome == OUTCOME_STOPPED)
        return RANK_STOPPED;
    if (rank->exit_code && rank->exit_code != EXIT_CODE_UNKNOWN)
        return RANK_FAILED;
    return diagnosis->outcome == OUTCOME_SUCCEEDED ? RANK_FINISHED : RANK_UNKNOWN;
}

/* One group for each state among the ranks from `first` to `end`, which share a host. */
static size_t group_by_state(const Job *job, const Diagnosis *diagnosis, const Rank *first,
                             const Rank *end, RankGroup *groups)
{
    size_t count = 0;
    RankNumbers numbers = {0};
    for (RankState state = 0; state <= RANK_UNKNOWN; state++) {
        numbers.count = 0;
        for (const Rank *rank = first; rank < end; rank++)
            if (state_of(rank, diagnosis) == state)
                vec_push(&numbers, rank->number);
        if (numbers.count)
            groups[count++] = (RankGroup){arena_str(job->arena, first->host), state,
                                          rank_list_text(job->arena, numbers.items, numbers.count)};
    }
    vec_free(&numbers);
    return count;
}

void list_ranks(const Job *job, Diagnosis *diagnosis)
{
    const Rank *ranks = job->ranks.ranks.items;
    size_t count = job->ranks.ranks.count;
    if (count < 2)
        return;
    for (size_t i = 0; i < job->dumps.waited.count; i++) {
        Rank *rank = ranks_get(&job->ranks, job->dumps.waited.items[i]);
        if (rank)
            rank->has_symptom = true;
    }
    RankGroup *groups = ARENA_NEW(job->arena, RankGroup, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && str_equal(ranks[end].host, ranks[first].host))
            end++;
        diagnosis->rank_group_count += group_by_state(job, diagnosis, ranks + first, ranks + end,
                                                      groups + diagnosis->rank_group_count);
    }
    diagnosis->rank_groups = groups;
}

static int by_name(const void *a, const void *b)
{
    return str_compare(((const SkippedFile *)a)->name, ((const SkippedFile *)b)->name);
}

void list_skipped_files(const Job *job, Diagnosis *diagnosis)
{
    size_t count = job->summary->skipped.count;
    SkippedFile *files = ARENA_NEW(job->arena, SkippedFile, count);
    for (size_t i = 0; i < count; i++) {
        const SkippedFile *file = &job->summary->skipped.items[i];
        files[i] =
            (SkippedFile){arena_str(job->arena, file->name), arena_str(job->arena, file->reason)};
    }
    SORT(files, count, by_name);
    diagnosis->skipped_files = files;
    diagnosis->skipped_file_count = count;
}
