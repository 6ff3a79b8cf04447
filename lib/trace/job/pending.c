/* An error was survived if its own process went on working. Other processes' work proves less,
 * since they run on until they next wait for it; and output without a tag may be anybody's. */
#include "trace/job/pending.h"

/* Ranks that are in step print at most one more after one of them has died. */
#define STEPS_TO_SURVIVE 2

/* Standard output is buffered, so this many lines that were written before an error may follow it.
 */
#define BUFFERED_LINES 400

/* As much work as this after a process's death is a new run's, or an independent process's. */
#define LONG_WORK 20

/* So many reports of one error keep their own words. Further ranks' share the last. */
#define TEXTS_PER_ERROR 16

struct SharedText {
    ErrorEntry entry; /* owns the text */
    size_t users;
    size_t ordinal; /* among the texts of its fingerprint that were in use when it was made */
    uint32_t place; /* in the timeline's list */
};

static void release_text(SharedText *text)
{
    if (--text->users)
        return;
    stack_free(&text->entry.stack);
    free(text);
}

static SharedText *text_under(const Timeline *timeline, uint64_t key)
{
    uint32_t place = map_get(&timeline->text_places, key);
    return place == MAP_ABSENT ? NULL : timeline->texts.items[place];
}

static void forget_texts(Timeline *timeline)
{
    vec_each(text, &timeline->texts)
        release_text(*text);
    vec_free(&timeline->texts);
    map_free(&timeline->text_places);
}

/* All that the fingerprint and the kind are made from. */
static uint64_t spelling_of(const LoggedError *error)
{
    uint64_t hash = hash_str(error->message, hash_str(error->type, error->frame_count));
    const Frame *frame = error->raised_at;
    return frame ? hash_str(frame->statement, hash_str(frame->function, hash)) : hash;
}

/* The function of torch.distributed in which a rank was waiting, or an empty string. */
static Str collective_of(const LoggedError *error)
{
    const Frame *frame = error->raised_at;
    bool is_wait =
        error->kind->is_symptom && frame && str_ends_with(frame->file, S("distributed_c10d.py"));
    return is_wait ? frame->function : (Str){0};
}

/* A kernel's assertion comes once for each of thousands of threads, and is identified only once. */
static SharedText *share_text(Timeline *timeline, ErrorEntry *entry)
{
    if (timeline->texts.count == RECENT_TEXTS)
        forget_texts(timeline);
    uint64_t spelling = spelling_of(&entry->error);
    SharedText *text = text_under(timeline, spelling);
    if (text)
        return text;
    entry_identify(entry, &timeline->scratch);
    SharedText *last = text_under(timeline, entry->error.fingerprint);
    size_t ordinal = last && last->users > 1 ? last->ordinal + 1 : 0;
    if (ordinal >= TEXTS_PER_ERROR && last->entry.error.kind == entry->error.kind &&
        str_equal(collective_of(&last->entry.error), collective_of(&entry->error)) &&
        !entry_says_more(entry, &last->entry))
        return last;

    text = xmalloc(sizeof *text);
    *text = (SharedText){entry_copy(entry), 1, ordinal, (uint32_t)timeline->texts.count};
    vec_push(&timeline->texts, text);
    map_put(&timeline->text_places, spelling, text->place);
    map_put(&timeline->text_places, entry->error.fingerprint, text->place);
    return text;
}

/* A traceback starts at the frame that caught the exception, so an uncaught one starts at the top.
 */
static bool starts_at_the_top(const LoggedError *error)
{
    static const char *const ENTRY_POINTS[] = {"<module>", "_run_module_as_main", "_bootstrap",
                                               "_wrap", ""};
    return error->frame_count && error->type.len &&
           str_index_in(error->frames[0].function, ENTRY_POINTS, COUNT_OF(ENTRY_POINTS)) >= 0;
}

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
    if (entry_is_death(entry))
        return others >= LONG_WORK ? SEQUEL_OTHERS_WENT_ON : SEQUEL_NONE;

    if (steps >= STEPS_TO_SURVIVE || (activity >= LONG_WORK && entry->is_logged)) {
        if (entry->is_uncaught && was_repeated)
            return SEQUEL_NEW_RUN;
        bool may_be_anothers = entry->is_uncaught && writer == timeline->writers.items;
        return may_be_anothers && !is_long ? SEQUEL_FEW_STEPS : SEQUEL_SURVIVED;
    }
    bool is_untagged = writer == timeline->writers.items;
    if (is_untagged && !entry->is_uncaught && others >= BUFFERED_LINES)
        return SEQUEL_SURVIVED;
    if (activity && entry->is_logged)
        return SEQUEL_FEW_STEPS;
    if (is_long || activity >= LONG_WORK || was_repeated)
        return SEQUEL_OUTPUT;
    if (writer->progress.moves - pending->progress.moves >= STEPS_TO_SURVIVE)
        return SEQUEL_FEW_STEPS;
    return others >= STEPS_TO_SURVIVE ? SEQUEL_OTHERS_WENT_ON : SEQUEL_NONE;
}

static void settle(Timeline *timeline, const Writer *writer, PendingError *pending, Sequel sequel)
{
    ErrorEntry *entry = &pending->entry;
    entry->sequel = sequel;
    entry->error.process = process_merge(entry->error.process, writer->process);
    entry->error.process =
        process_merge(entry->error.process, timeline_named_process(timeline, writer));
    Str collective = collective_of(&entry->error);
    if (collective.len && sequel < SEQUEL_SURVIVED)
        summary_observe(timeline->summary,
                        (Observation){OBSERVED_WAITED, timeline->file_index, entry->position.line,
                                      entry->error.process, -1, -1, collective});
    Reporter reporter = {timeline->file_index, entry->error.process};
    summary_add_error(timeline->summary, entry, &reporter, 1);
    release_text(pending->text);
}

/* `later` is the writer's next error. Does that close the matter of `pending`? */
static Sequel sequel_before(const Timeline *timeline, const Writer *writer,
                            const PendingError *pending, const PendingError *later)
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

static void settle_outlived(Timeline *timeline, Writer *writer, const PendingError *later)
{
    size_t kept = 0;
    vec_each(pending, &writer->pending) {
        Sequel sequel = sequel_before(timeline, writer, pending, later);
        if (sequel)
            settle(timeline, writer, pending, sequel);
        else
            writer->pending.items[kept++] = *pending;
    }
    writer->pending.count = kept;
}

/* A chain is caught or not as a whole, and only its last traceback shows which. */
static void join_chain(Writer *writer, PendingError *fresh)
{
    ErrorEntry *entry = &fresh->entry;
    vec_each(pending, &writer->pending) {
        if (entry->link && pending->entry.error.fingerprint == entry->linked_to) {
            fresh->chain = pending->chain;
            entry->is_logged |= pending->entry.is_logged;
            entry->is_uncaught |= pending->entry.is_uncaught;
        }
    }
    entry->is_uncaught &= !entry->is_logged;
    vec_each(pending, &writer->pending)
        pending->entry.is_uncaught |= pending->chain == fresh->chain && entry->is_uncaught;
    if (entry->linked_to == entry->error.fingerprint)
        entry->link = LINK_NONE;
}

/* The fuller report of an error stands for both, at the place of the first. Assemblers close in any
 * order, so `again` may well be the first. */
static void merge(PendingError *known, PendingError *again)
{
    bool is_first = again->entry.position.order < known->entry.position.order;
    bool is_fuller = entry_says_more(&again->entry, &known->entry) ||
                     (is_first && !entry_says_more(&known->entry, &again->entry));
    PendingError merged = is_fuller ? *again : *known;
    const ErrorEntry *other = is_fuller ? &known->entry : &again->entry;
    if (is_first != is_fuller) {
        merged.entry.position = other->position;
        merged.entry.error.input_line = other->error.input_line;
    }
    if (!merged.entry.link) {
        merged.entry.link = other->link;
        merged.entry.linked_to = other->linked_to;
    }
    merged.entry.is_uncaught |= other->is_uncaught;
    merged.entry.is_logged &= other->is_logged;
    merged.entry.error.count = known->entry.error.count + 1;
    merged.entry.position.steps = again->entry.position.steps;
    merged.entry.position.activity = again->entry.position.activity;
    merged.progress = again->progress;
    merged.output = again->output;
    release_text(is_fuller ? known->text : again->text);
    *known = merged;
}

/* The first errors stay, where a cause is, and the last, where a job that outlived those ended. */
static void drop_least_needed(Timeline *timeline, Writer *writer)
{
    PendingError *items = writer->pending.items, *least = items + FIRST_ERRORS;
    for (PendingError *each = least; each < items + writer->pending.count; each++)
        if (each->entry.evidence < least->entry.evidence)
            least = each;
    release_text(least->text);
    writer->pending.count--;
    memmove(least, least + 1, (size_t)(items + writer->pending.count - least) * sizeof *least);
    timeline->summary->errors_omitted++;
}

static void hold(Timeline *timeline, Writer *writer, PendingError *fresh)
{
    join_chain(writer, fresh);
    settle_outlived(timeline, writer, fresh);
    bool is_spent = timeline->lines > READ_LINES + timeline->position.line / READ_ONE_LINE_IN;
    timeline->watch_until =
        timeline->lines +
        (is_spent ? LINES_AFTER_ERROR : BUFFERED_LINES * MIN(timeline->writers.count + 1, 8));
    timeline->undated_writer = fresh->entry.position.writer + 1;
    vec_each(known, &writer->pending) {
        const Position *a = &known->entry.position, *b = &fresh->entry.position;
        if (known->entry.error.fingerprint == fresh->entry.error.fingerprint &&
            str_equal(a->test, b->test) && (!a->is_kernels || a->at.local == b->at.local)) {
            merge(known, fresh);
            return;
        }
    }
    if (writer->pending.count == FIRST_ERRORS + LAST_ERRORS)
        drop_least_needed(timeline, writer);
    if (!writer->pending.capacity) /* most writers have one or two, and there may be thousands */
        writer->pending.items = xreallocarray(NULL, writer->pending.capacity = 1, sizeof *fresh);
    vec_push(&writer->pending, *fresh);
}

uint64_t pending_add(Timeline *timeline, ErrorEntry entry)
{
    stack_lend(&entry.stack, &entry.error);
    SharedText *text = share_text(timeline, &entry);
    text->users++;
    Process process = entry.error.process;
    process.host =
        process.host.len ? summary_intern(timeline->summary, process.host) : entry.position.host;
    stack_free(&entry.stack);
    entry.error = text->entry.error;
    entry.error.process = process;
    entry.error.input_line = entry.position.line;
    entry.error.count = 1;
    entry.file = timeline->file_index;
    entry.before = entry.position.is_dated ? entry.position.at : (Timestamp){0};
    bool is_at_top = starts_at_the_top(&entry.error);
    entry.is_logged = entry.position.record > (is_at_top ? RECORD_WARNING : RECORD_NONE) &&
                      (entry.error.type.len || entry.evidence == EVIDENCE_PROSE);
    entry.is_uncaught = is_at_top && !entry.is_shutdown_noise;

    Writer *writer = &timeline->writers.items[entry.position.writer];
    PendingError fresh = {text, entry, entry.position.order, writer->progress, writer->output};
    uint64_t fingerprint = entry.error.fingerprint;
    if (entry.evidence == EVIDENCE_WARNING)
        settle(timeline, writer, &fresh, SEQUEL_SURVIVED);
    else
        hold(timeline, writer, &fresh);
    return fingerprint;
}

void pending_date(Timeline *timeline)
{
    if (!timeline->undated_writer)
        return;
    Timestamp now = time_text_read(&timeline->time);
    vec_each(pending, &timeline->writers.items[timeline->undated_writer - 1].pending)
        if (!pending->entry.before.local)
            pending->entry.before = now;
    timeline->undated_writer = 0;
}

/* Only the end of the file shows these. */
static Sequel final_sequel(const Timeline *timeline, const Writer *writer,
                           const PendingError *pending)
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
    if (has_finished && (has_work_after || (timeline->has_own_summary && !entry->is_uncaught)))
        return is_final ? SEQUEL_NEW_RUN : SEQUEL_SURVIVED;

    /* Several ranks' logs that were joined start alike too, but they all end at one step. */
    bool has_run_again =
        position->line < timeline->runs.repeated &&
        timeline->progress.activity >= timeline->activity_at_repeat + LONG_WORK / 4;
    return has_run_again && position->count != timeline->progress.counters[0].last ? SEQUEL_NEW_RUN
                                                                                   : sequel;
}

void pending_settle_all(Timeline *timeline)
{
    vec_each(writer, &timeline->writers) {
        vec_each(pending, &writer->pending)
            settle(timeline, writer, pending, final_sequel(timeline, writer, pending));
        vec_free(&writer->pending);
    }
    forget_texts(timeline);
    buf_free(&timeline->scratch);
}
