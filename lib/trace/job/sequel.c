/* An error was survived if its own process went on working. Other processes' work proves less,
 * since they run on until they next wait for it; and output without a tag may be anybody's. */
#include "trace/job/sequel.h"

/* Ranks that are in step print at most one more after one of them has died. */
#define STEPS_TO_SURVIVE 2

/* Lines of work with no counter, such as a server's replies, prove less. */
#define WORK_TO_SURVIVE 5

/* As much work as this after a process's death is a new run's, or an independent process's. */
#define LONG_WORK 20

/* More lines than a script prints after a command that it needed has failed. */
#define OUTPUT_AFTER_SET_UP 6

/* What the file shows after `pending`, so far. */
static Sequel sequel_of(const Timeline *timeline, const Writer *writer, const PendingError *pending)
{
    const ErrorEntry *entry = &pending->entry;
    const Position *position = &entry->position;
    uint64_t steps = writer->progress.steps - pending->progress.steps;
    uint64_t activity = writer->progress.activity - pending->progress.activity;
    uint64_t others = timeline->progress.steps - position->steps;
    bool is_long = writer->output - pending->output >= BUFFERED_LINES;
    bool was_repeated = position->line < timeline->runs.repeated;
    if (position->line < timeline->runs.start)
        return SEQUEL_NEW_RUN;
    if (position->is_kernels) /* a kernel log goes back to the last boot */
        return position->uptime > 0 && timeline->uptime - position->uptime > DAY_SECONDS
                   ? SEQUEL_NEW_RUN
                   : SEQUEL_NONE;
    if (position->test.len)
        return SEQUEL_NONE;
    /* A parent that catches a child's death may start another. */
    bool is_caught = entry->error.type.len && entry->error.frame_count && !entry->is_uncaught;
    if (is_caught && has_trait(entry, TRAIT_EXIT) && others >= LONG_WORK)
        return SEQUEL_SURVIVED;
    if (entry_is_death(entry))
        return others >= LONG_WORK ? SEQUEL_OTHERS_WENT_ON : SEQUEL_NONE;

    if (steps >= STEPS_TO_SURVIVE || (activity >= WORK_TO_SURVIVE && entry->is_logged)) {
        if (entry->is_uncaught && was_repeated)
            return SEQUEL_NEW_RUN;
        return entry->is_uncaught && !is_long ? SEQUEL_FEW_STEPS : SEQUEL_SURVIVED;
    }
    bool is_untagged = writer == timeline->writers.items;
    if (is_untagged && !entry->is_uncaught && others >= BUFFERED_LINES)
        return SEQUEL_SURVIVED;
    if (activity && entry->is_logged)
        return SEQUEL_FEW_STEPS;
    bool is_past_warning = entry->is_logged && position->record == RECORD_WARNING &&
                           timeline->output > position->output;
    bool is_past_set_up = !entry->error.type.len && has_trait(entry, TRAIT_SETUP) &&
                          timeline->output >= position->output + OUTPUT_AFTER_SET_UP;
    if (is_long || activity >= LONG_WORK || was_repeated || is_past_warning || is_past_set_up)
        return SEQUEL_OUTPUT;
    if (writer->progress.moves - pending->progress.moves >= STEPS_TO_SURVIVE)
        return SEQUEL_FEW_STEPS;
    return others >= STEPS_TO_SURVIVE ? SEQUEL_OTHERS_WENT_ON : SEQUEL_NONE;
}

Sequel sequel_before(const Timeline *timeline, const Writer *writer, const PendingError *pending,
                     const PendingError *later)
{
    const ErrorEntry *earlier = &pending->entry, *entry = &later->entry;
    Sequel sequel = sequel_of(timeline, writer, pending);
    if (pending->chain == later->chain || entry->position.order < earlier->position.order)
        return SEQUEL_NONE;
    if (sequel >= SEQUEL_SURVIVED)
        return sequel;
    if (earlier->error.fingerprint == entry->error.fingerprint) {
        if (runs_may_part(&timeline->runs, earlier->position.line, entry->position.line) &&
            !entry_is_death(entry))
            return SEQUEL_NEW_RUN;
        bool is_twin =
            sequel >= SEQUEL_OUTPUT || (earlier->is_logged && entry->is_uncaught &&
                                        (earlier->error.count > 1 ||
                                         !str_equal(earlier->error.message, entry->error.message)));
        return is_twin ? SEQUEL_SURVIVED : SEQUEL_NONE;
    }
    /* A process that goes on to wait for its peers has lived. */
    bool is_one_process = writer->process.rank >= 0 || writer->process.local_rank >= 0;
    return earlier->is_logged && is_one_process && entry->error.kind->is_symptom &&
                   has_trait(entry, TRAIT_DISTRIBUTED) && !has_trait(entry, TRAIT_EXIT) &&
                   has_trait(earlier, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED)
               ? SEQUEL_SURVIVED
               : SEQUEL_NONE;
}

/* A process writes its traceback at once, and its buffered steps as it exits. The script around it
 * then says that it is done. */
static bool is_before_buffered_output(const Timeline *timeline, const Writer *writer,
                                      const PendingError *pending)
{
    const ErrorEntry *entry = &pending->entry;
    return entry->is_uncaught && !entry->position.activity &&
           writer->output - pending->output < BUFFERED_LINES && !timeline->has_own_summary &&
           !timeline->has_reached_total && entry->position.line >= timeline->runs.repeated;
}

Sequel sequel_at_end(const Timeline *timeline, const Writer *writer, const PendingError *pending)
{
    const ErrorEntry *entry = &pending->entry;
    const Position *position = &entry->position;
    Sequel sequel = sequel_of(timeline, writer, pending);
    bool is_final = entry->is_uncaught || entry_is_death(entry);
    if (sequel >= SEQUEL_SURVIVED || position->test.len || position->is_kernels)
        return sequel;

    bool has_finished =
        timeline->file.finish == FINISH_SHOWN && position->line < timeline->file.finish_line;
    bool has_work_after = position->activity + (entry_is_death(entry) ? LONG_WORK
                                                : is_final            ? STEPS_TO_SURVIVE
                                                                      : 1) <=
                          timeline->activity_at_finish;
    /* With no work between a failure and "Done", that word is the script's and not the job's. */
    bool is_scripts_word = !timeline->has_own_summary && timeline->failure.line >= position->line &&
                           timeline->failure.activity >= timeline->activity_at_finish;
    if (has_finished && (is_scripts_word || is_before_buffered_output(timeline, writer, pending)))
        return sequel;
    if (has_finished && (has_work_after || (timeline->has_own_summary && !entry->is_uncaught)))
        return is_final ? SEQUEL_NEW_RUN : SEQUEL_SURVIVED;

    /* Several ranks' logs that were joined start alike too, but they all end at one step. */
    bool has_run_again =
        position->line < timeline->runs.repeated &&
        timeline->progress.activity >= timeline->activity_at_repeat + LONG_WORK / 4;
    return has_run_again && position->count != timeline->progress.counters[0].last ? SEQUEL_NEW_RUN
                                                                                   : sequel;
}
