#include "trace/cause/suspects.h"

#include "trace/job/last_words.h"

#include <signal.h>

#define MOST_LAST_WORDS 1000

static int by_position(const void *a, const void *b, void *summary)
{
    return summary_compare_entries(summary, &((const Suspect *)a)->entry,
                                   &((const Suspect *)b)->entry);
}

static bool is_kept(const JobSummary *summary, uint64_t fingerprint)
{
    vec_each(error, &summary->errors)
        if (error->entry.error.fingerprint == fingerprint)
            return true;
    return false;
}

/* People cut the top off a traceback that they paste, but not off one in a job's own files. */
static bool was_printed_by_a_handler(const Job *job, const ErrorEntry *entry)
{
    return entry->evidence == EVIDENCE_RUNTIME && entry->error.type.len &&
           entry->error.frame_count && !entry->is_uncaught && !entry->link &&
           has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP | TRAIT_RAISED) &&
           is_work_elsewhere(job, entry);
}

void suspects_from_text(Job *job)
{
    vec_each(error, &job->summary->errors) {
        Suspect suspect = {error->entry, error};
        if (!is_kept(job->summary, error->entry.linked_to)) /* as in a stored summary */
            suspect.entry.link = LINK_NONE;
        suspect.entry.is_logged |= was_printed_by_a_handler(job, &suspect.entry);
        vec_push(&job->suspects, suspect);
    }
    if (job->suspects.count > 1)
        qsort_r(job->suspects.items, job->suspects.count, sizeof(Suspect), by_position,
                (void *)job->summary);
}

static bool is_live(const Suspect *suspect)
{
    return suspect_is_fatal(suspect) && suspect->entry.evidence != EVIDENCE_WARNING;
}

/* With a NULL kind, the catalogue gives the message its own. */
static void add(Job *job, Str message, const Kind *kind, Confidence most)
{
    ErrorEntry entry = {.error = {.message = message, .count = 1, .process = NO_PROCESS},
                        .evidence = EVIDENCE_LINE};
    Buf masked = {0};
    entry_identify(&entry, &masked);
    entry.error.masked = buf_finish(&masked, job->arena);
    entry.error.confidence = kind ? most : MIN(entry.error.confidence, most);
    entry.error.kind = kind ? kind : entry.error.kind;
    vec_each(each, &job->suspects) {
        LoggedError *known = &each->entry.error;
        if (is_live(each) && known->kind == entry.error.kind &&
            known->confidence >= entry.error.confidence)
            return;
    }
    vec_push(&job->suspects, (Suspect){entry});
}

/* What a shell would have printed for a process that ended so. */
static const char *signal_words(int32_t exit_code)
{
    static const char *const WORDS[] = {
        [SIGHUP] = "Hangup",
        [SIGINT] = "KeyboardInterrupt",
        [SIGILL] = "Illegal instruction",
        [SIGABRT] = "Aborted",
        [SIGBUS] = "Bus error",
        [SIGFPE] = "Floating point exception",
        [SIGKILL] = "Killed",
        [SIGSEGV] = "Segmentation fault",
        [SIGTERM] = "Terminated",
    };
    size_t number = (size_t)signal_of_exit_code(exit_code);
    return number < COUNT_OF(WORDS) ? WORDS[number] : NULL;
}

static void add_dumps(Job *job)
{
    DumpVerdict verdict = job->dumps.verdict;
    if (verdict == DUMPS_UNDECIDED || job->has_finished)
        return;
    add(job, job->dumps.evidence,
        verdict == DUMPS_MISMATCH ? KIND(collective_mismatch) : KIND(collective_timeout),
        job->dumps.is_guess ? CONFIDENCE_MEDIUM : CONFIDENCE_HIGH);
}

/* Has some process ended by itself, with nothing in the text to say why? */
static bool lacks_a_reason(const Job *job)
{
    int32_t exit_code = job->summary->exit_code;
    bool has_exit = exit_code > 0 && !signal_of_exit_code(exit_code);
    vec_each(each, &job->suspects) {
        if (!is_live(each) || each->entry.sequel || each->entry.evidence == EVIDENCE_PROSE ||
            is_remark(&each->entry) || (is_scripts_error(&each->entry) && job->has_progress))
            continue;
        bool is_sign = blames_a_peer(each);
        if (!is_sign && !suspect_has(each, TRAIT_EXIT | TRAIT_ABORT))
            return false;
        has_exit |= is_sign && !suspect_has(each, TRAIT_STALL);
    }
    vec_each(rank, &job->ranks.ranks)
        has_exit &= rank->exit_code == EXIT_CODE_UNKNOWN || rank->exit_code >= 0 ||
                    rank->exit_code == -SIGTERM || rank->exit_code == -SIGABRT;
    return has_exit;
}

static int64_t weight_of(const ErrorEntry *words)
{
    return 2 * !has_trait(words, TRAIT_UNRECOGNISED) + last_words_give_up(words->error.message);
}

/* A process that was told to stop says that it is stopping. */
static bool follows_a_stop(const Job *job, const Observation *words)
{
    vec_each(each, &job->suspects)
        if (is_live(each) && suspect_has(each, TRAIT_EXTERNAL) && each->entry.file == words->file &&
            each->entry.position.line <= words->line)
            return true;
    return false;
}

/* The most telling complaint that some process's output ended in. */
static void add_last_words(Job *job)
{
    JobError *best = ARENA_NEW(job->arena, JobError, 1);
    Buf masked = {0};
    size_t tried = 0;
    each_observation(each, &job->ranks) {
        if (each->kind != OBSERVED_LAST_WORDS || tried++ > MOST_LAST_WORDS ||
            follows_a_stop(job, each))
            continue;
        ErrorEntry entry = {
            {.message = each->text, .input_line = each->line, .count = 1, .process = each->process},
            EVIDENCE_LINE,
            .file = each->file,
            .is_last_words = true};
        entry_identify(&entry, &masked);
        if (entry.error.kind->is_symptom || has_trait(&entry, TRAIT_EXIT | TRAIT_EXTERNAL) ||
            !weight_of(&entry))
            continue;
        int64_t lead = best->entry.error.kind ? weight_of(&entry) - weight_of(&best->entry) : 1;
        if (lead ? lead < 0 : summary_compare_entries(job->summary, &entry, &best->entry) >= 0)
            continue;
        entry.error.masked = arena_str(job->arena, entry.error.masked);
        entry.error.confidence = MIN(entry.error.confidence, CONFIDENCE_MEDIUM);
        best->entry = entry;
    }
    buf_free(&masked);
    if (!best->entry.error.kind)
        return;
    Reporter reporter = {best->entry.file, best->entry.error.process};
    best->reporters.items = arena_copy(job->arena, &reporter, sizeof reporter);
    best->reporters.count = 1;
    vec_push(&job->suspects, (Suspect){best->entry, best});
}

/* Anyone may have sent a signal, so an exit code is weak evidence. A plain failure adds nothing to
 * an error, nor to a traceback that was cut off. */
void suspects_from_elsewhere(Job *job)
{
    const JobSummary *summary = job->summary;
    add_dumps(job);
    if (lacks_a_reason(job))
        add_last_words(job);
    if (summary->state > JOB_STATE_FAILED)
        add(job, arena_printf(job->arena, "The scheduler says %s", job_state_name(summary->state)),
            NULL, CONFIDENCE_HIGH);
    const char *words = summary->state > JOB_STATE_FAILED ? NULL : signal_words(summary->exit_code);
    if (words)
        add(job, str_from(words), NULL, CONFIDENCE_MEDIUM);

    bool is_explained = false;
    vec_each(each, &job->suspects)
        is_explained |= is_live(each) && !is_remark(&each->entry);
    vec_each(file, &summary->files)
        is_explained |= file->has_cut_traceback;
    if (is_explained)
        return;
    if (summary->exit_code && summary->exit_code != EXIT_CODE_UNKNOWN)
        add(job, arena_printf(job->arena, "Exited with code %d", summary->exit_code), NULL,
            CONFIDENCE_MEDIUM);
    else if (summary->state == JOB_STATE_FAILED)
        add(job, S("The scheduler says FAILED"), NULL, CONFIDENCE_LOW);
}
