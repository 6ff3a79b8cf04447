#include "trace/job/pending.h"

#include "trace/job/sequel.h"
#include "trace/job/texts.h"
#include "trace/parse/catcher.h"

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
    text_release(pending->text);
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
    text_release(is_fuller ? known->text : again->text);
    *known = merged;
}

/* The first errors stay, where a cause is, and the last, where a job that outlived those ended. */
static void drop_least_needed(Timeline *timeline, Writer *writer)
{
    PendingError *items = writer->pending.items, *least = items + FIRST_ERRORS;
    for (PendingError *each = least; each < items + writer->pending.count; each++)
        if (each->entry.evidence < least->entry.evidence)
            least = each;
    text_release(least->text);
    writer->pending.count--;
    memmove(least, least + 1, (size_t)(items + writer->pending.count - least) * sizeof *least);
    timeline->summary->errors_omitted++;
}

static void hold(Timeline *timeline, Writer *writer, PendingError *fresh)
{
    join_chain(writer, fresh);
    settle_outlived(timeline, writer, fresh);
    timeline->watch_until = timeline->lines + BUFFERED_LINES * MIN(timeline->writers.count + 1, 8);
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

/* Hydra trims an uncaught traceback to the user's frames, under a line of its own. */
static bool follows_hydras_line(const Writer *writer, const ErrorEntry *entry)
{
    const PendingError *last =
        writer->pending.count ? &writer->pending.items[writer->pending.count - 1] : NULL;
    return last && entry->error.frame_count &&
           str_starts_with(last->entry.error.message, S("Error executing job with overrides"));
}

static void note_catcher(const Writer *writer, ErrorEntry *entry)
{
    Catcher catcher = catcher_of(&entry->error);
    bool is_hydras = follows_hydras_line(writer, entry);
    bool is_at_top = is_hydras || catcher == CATCHER_NOBODY;
    bool is_in_record = entry->position.record > (is_at_top ? RECORD_WARNING : RECORD_NONE) &&
                        (entry->error.type.len || entry->evidence == EVIDENCE_PROSE);
    entry->is_logged = catcher == CATCHER_SCRIPT || (is_in_record && !is_hydras);
    entry->is_shutdown_noise |= catcher == CATCHER_INTERPRETER;
    entry->is_uncaught = is_at_top && !entry->is_shutdown_noise;
}

/* An error comes here some lines after its end, and one of those may have a time. */
static Timestamp known_by(const Timeline *timeline, const Position *position)
{
    if (position->is_dated)
        return position->at;
    return timeline->is_dated_since_error ? time_text_read(&timeline->time_after_error)
                                          : (Timestamp){0};
}

uint64_t pending_add(Timeline *timeline, ErrorEntry entry)
{
    stack_lend(&entry.stack, &entry.error);
    SharedText *text = text_share(timeline, &entry);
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
    entry.before = known_by(timeline, &entry.position);
    if ((entry.is_uncaught || has_trait(&entry, TRAIT_STALL)) &&
        entry.position.line > timeline->failure.line)
        timeline->failure = entry.position;

    Writer *writer = &timeline->writers.items[entry.position.writer];
    note_catcher(writer, &entry);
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

void pending_settle_all(Timeline *timeline)
{
    vec_each(writer, &timeline->writers) {
        vec_each(pending, &writer->pending)
            settle(timeline, writer, pending, sequel_at_end(timeline, writer, pending));
        vec_free(&writer->pending);
    }
    texts_forget(timeline);
    buf_free(&timeline->scratch);
}
