#include "trace/cause/fate.h"

#include "trace/cause/excuses.h"

/* A fault may precede the first dated line by as long as a collective's timeout. */
#define CLOCK_SLACK HOUR_SECONDS
#define ZONE_SLACK (14 * HOUR_SECONDS)

/* Work this long after an error is no longer the other ranks running on to their next collective.
 */
#define WORK_AFTER_SECONDS 120

/* When the job's own files were written. Any of these may be unknown. */
typedef struct {
    Timestamp first, last, progress;
    Timestamp last_kernel_error;
} JobTimes;

static JobTimes times_of(const Job *job)
{
    JobTimes times = {0};
    for (uint32_t i = 0; i < job->summary->files.count; i++) {
        const LogFile *file = &job->summary->files.items[i];
        if (ranks_is_earlier_attempt(&job->ranks, i))
            continue;
        times.first = timestamp_earlier(times.first, file->first_at);
        times.last = timestamp_later(times.last, file->last_at);
        times.progress = timestamp_later(times.progress, file->progress_at);
    }
    vec_each(suspect, &job->suspects) {
        const Position *position = &suspect->entry.position;
        if (position->is_kernels)
            times.last_kernel_error = timestamp_later(times.last_kernel_error, position->at);
    }
    return times;
}

/* Is `a` later than `b` by more than `slack`, whatever zone one of them left unsaid? */
static bool is_well_after(Timestamp a, Timestamp b, int64_t slack)
{
    return a.local && b.local &&
           timestamp_difference(a, b) > slack + (a.has_zone != b.has_zone ? ZONE_SLACK : 0);
}

static bool is_before_start(Timestamp time, Timestamp started_at)
{
    return time.local && started_at.local && timestamp_difference(time, started_at) < 0;
}

/* With no date to go by: every rank of that host timed out, while one elsewhere did not. */
static bool is_of_a_bystander(const Job *job, const ErrorEntry *entry)
{
    Str host = ranks_host_of(&job->ranks, entry->file, entry->error.process);
    size_t here = 0, waited_here = 0, silent_elsewhere = 0;
    vec_each(rank, &job->ranks.ranks) {
        bool is_here = is_same_host(rank->host, host);
        here += is_here;
        waited_here += is_here && rank->wait;
        silent_elsewhere += !is_here && !rank->wait;
    }
    return here && waited_here == here && silent_elsewhere && silent_elsewhere <= here;
}

static bool is_crash(const ErrorEntry *entry)
{
    return has_trait(entry, TRAIT_UNSURVIVABLE) && !has_trait(entry, TRAIT_KILL | TRAIT_HARDWARE);
}

/* A kernel log goes back to the last boot, and tells of every process. */
static bool is_of_another_job(const Job *job, const JobTimes *times, const ErrorEntry *entry)
{
    Timestamp at = entry->position.at;
    if (ranks_find(&job->ranks, entry->file, entry->error.process))
        return false; /* it names one of this job's processes */
    if (is_crash(entry) && job->has_progress && !job->has_own_failure &&
        !signal_of_exit_code(job->summary->exit_code))
        return true; /* a shell or a launcher would have told of the job's own */
    if (!at.local)
        return is_of_a_bystander(job, entry);
    if (!job->summary->started_at.local && !times->first.local)
        return is_well_after(times->last_kernel_error, at, DAY_SECONDS);
    bool has_ended = job->has_finished || job->has_own_error;
    return (!job->summary->started_at.local && is_well_after(times->first, at, CLOCK_SLACK)) ||
           (has_ended && is_well_after(at, times->last, DAY_SECONDS));
}

static Fate fate_of(const Job *job, const JobTimes *times, ErrorEntry *entry)
{
    bool is_kernels = entry->position.is_kernels;
    if (entry->sequel == SEQUEL_NEW_RUN || ranks_is_earlier_attempt(&job->ranks, entry->file) ||
        is_before_start(entry->before, job->summary->started_at) ||
        (is_kernels && is_of_another_job(job, times, entry)))
        return FATE_EARLIER_RUN;
    if (entry->sequel == SEQUEL_SURVIVED || is_excused(job, entry))
        return FATE_SURVIVED;

    Timestamp at = entry->is_logged || is_kernels ? entry->position.at : (Timestamp){0};
    if (is_well_after(times->progress, at, WORK_AFTER_SECONDS)) {
        if (is_kernels && !ranks_find(&job->ranks, entry->file, entry->error.process))
            return FATE_SURVIVED;
        entry->sequel = MAX(entry->sequel, SEQUEL_FEW_STEPS);
    }
    return FATE_FATAL;
}

static bool text_shows_finish(const Job *job)
{
    bool has_progress = false;
    Finish finish = FINISH_NONE;
    for (uint32_t i = 0; i < job->summary->files.count; i++) {
        const LogFile *file = &job->summary->files.items[i];
        if (!ranks_is_earlier_attempt(&job->ranks, i)) {
            has_progress |= file->has_progress;
            finish = MAX(finish, file->finish);
        }
    }
    bool is_said =
        finish || job->summary->exit_code == 0 || job->summary->state == JOB_STATE_COMPLETED;
    return finish == FINISH_SHOWN || (is_said && has_progress);
}

void fates_decide(Job *job)
{
    const JobSummary *summary = job->summary;
    job->is_said_to_fail = (summary->exit_code && summary->exit_code != EXIT_CODE_UNKNOWN) ||
                           summary->state > JOB_STATE_COMPLETED;
    vec_each(suspect, &job->suspects) {
        const ErrorEntry *entry = &suspect->entry;
        bool is_current = entry->sequel < SEQUEL_SURVIVED && !entry->position.is_kernels &&
                          !ranks_is_earlier_attempt(&job->ranks, entry->file);
        job->has_own_error |= is_current;
        job->has_own_failure |= is_current && !has_trait(entry, TRAIT_EXTERNAL);
        job->has_uncaught |= is_current && entry->is_uncaught;
        job->has_death |= is_current && entry_is_death(entry);
    }
    job->has_finished = !job->is_said_to_fail && !job->has_death && text_shows_finish(job);
    JobTimes times = times_of(job);
    vec_each(suspect, &job->suspects)
        suspect->entry.error.fate = fate_of(job, &times, &suspect->entry);
}
