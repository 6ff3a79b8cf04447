#include "trace/job/timeline.h"

#include "base/regex.h"
#include "trace/job/pending.h"
#include "trace/scan.h"

/* With this much work behind it, "Done" is believed. */
#define ACTIVITY_OF_A_JOB 3

/* Schedulers kill a job well within this time of telling it to stop. */
#define GRACE_SECONDS 600

void timeline_begin(Timeline *timeline, JobSummary *summary, Str file_name)
{
    *timeline =
        (Timeline){summary, .exited_child = -1, .first_observation = summary->observations.count};
    timeline->file.name = summary_intern(summary, file_name);
    timeline->name = file_name_read(timeline->file.name);
    timeline->file.attempt = timeline->name.attempt;
    timeline->file.is_kernel_log = timeline->name.is_kernel_log;
    timeline->file_index = summary_add_file(summary, timeline->file);
    vec_push(&timeline->writers, (Writer){NO_PROCESS, .table_row = NO_PROCESS});
}

/* 0 for the writer without a tag. A process's tracebacks often have more tags than its other lines,
 * "[default1]:[rank9]:" beside "[default1]:", so only those that every line has may count. */
static uint64_t writer_key(const Timeline *timeline, const Prefix *prefix)
{
    Process process = prefix->process, named = timeline->name.process;
    if (named.local_rank >= 0 || (named.rank >= 0 && named.rank == process.rank))
        return 0;
    if (!process_is_known(process))
        return prefix->writer;
    if (process.local_rank >= 0 || process.rank == process.task)
        process.rank = -1;
    if (process.rank >= 0)
        return hash_pair(1, (uint64_t)process.rank);
    uint64_t key = hash_pair(hash_str(process.host, 0), (uint64_t)process.pid);
    return hash_pair(hash_pair(key, (uint64_t)process.local_rank), (uint64_t)process.task);
}

static uint32_t find_writer(Timeline *timeline, const Prefix *prefix)
{
    uint64_t key = prefix->pieces || prefix->is_in_record ? writer_key(timeline, prefix) : 0;
    uint32_t place = key ? map_get(&timeline->writer_places, key) : 0;
    if (place != MAP_ABSENT)
        return place;
    if (timeline->writers.count == FILE_WRITERS)
        return 0;
    map_put(&timeline->writer_places, key, (uint32_t)timeline->writers.count);
    vec_push(&timeline->writers, (Writer){NO_PROCESS, .table_row = NO_PROCESS});
    return (uint32_t)timeline->writers.count - 1;
}

static RecordLevel record_level(const Prefix *prefix)
{
    if (prefix->is_native)
        return RECORD_NONE;
    Level level = prefix->level ? prefix->level : prefix->record_level;
    return level == LEVEL_ERROR     ? RECORD_ERROR
           : level == LEVEL_WARNING ? RECORD_WARNING
                                    : RECORD_NONE;
}

void timeline_note_stop(Timeline *timeline)
{
    runs_stop(&timeline->runs, timeline->position.line);
    timeline->stopped_at = time_text_read(&timeline->own_time);
    timeline->is_stop_dated = timeline->position.is_dated;
}

/* The first time after an undated stop stands for the stop's, since the line before may be old. */
static void note_pause(Timeline *timeline)
{
    Timestamp now = time_text_read(&timeline->time);
    if (!timeline->is_stop_dated)
        timeline->stopped_at = now;
    timeline->is_stop_dated = true;
    if (now.local && timeline->stopped_at.local &&
        timestamp_difference(now, timeline->stopped_at) > GRACE_SECONDS) {
        runs_resume(&timeline->runs, timeline->position.line);
        timeline->stopped_at = (Timestamp){0};
    }
}

static void note_time(Timeline *timeline, Str text)
{
    TimeText *time = &timeline->time;
    time->len = MIN(text.len, sizeof time->text);
    memcpy(time->text, text.ptr, time->len);
    if (timeline->position.is_kernels)
        return;
    timeline->own_time = *time;
    if (!timeline->is_dated_since_error)
        timeline->time_after_error = *time;
    timeline->is_dated_since_error = true;
    if (timeline->stopped_at.local)
        note_pause(timeline);
    if (!timeline->file.first_at.local)
        timeline->file.first_at = time_text_read(time);
    pending_date(timeline);
}

void timeline_begin_line(Timeline *timeline, uint64_t number, const Prefix *prefix)
{
    timeline->lines++;
    timeline->last_writer = timeline->writer;
    timeline->writer = find_writer(timeline, prefix);
    Writer *writer = timeline_writer(timeline);
    writer->last_line = number;
    if (timeline->writer || prefix->process.rank >= 0) {
        Process process = prefix->process;
        process.host = writer->process.host.len ? writer->process.host
                                                : summary_intern(timeline->summary, process.host);
        writer->process = process_merge(process, writer->process);
    }
    timeline->position.line = number;
    timeline->uptime = timeline->position.uptime =
        prefix->uptime > 0 ? prefix->uptime : timeline->uptime;
    int32_t rank = prefix->process.rank, named_rank = timeline->name.process.rank;
    timeline->has_other_ranks |= rank >= 0 && named_rank >= 0 && rank != named_rank;
    timeline->position.is_kernels = prefix->is_kernels || timeline->file.is_kernel_log;
    if (prefix->time.len)
        note_time(timeline, prefix->time);

    /* A logger tags only the first line of a record: its traceback follows bare. */
    const Writer *last = &timeline->writers.items[timeline->last_writer];
    bool is_bare_sequel = !timeline->writer && !prefix->pieces && last->last_record;
    Position *position = &timeline->position;
    position->writer = is_bare_sequel ? timeline->last_writer : timeline->writer;
    position->record = prefix->level || prefix->record_level
                           ? record_level(prefix)
                           : (is_bare_sequel ? last : writer)->last_record;
    position->is_dated = prefix->time.len;
}

Position timeline_next_position(Timeline *timeline)
{
    timeline->position.order++;
    timeline->position.output = timeline->output;
    timeline->position.steps = timeline->progress.steps;
    timeline->position.activity = timeline->progress.activity;
    timeline->position.count = timeline->progress.counters[0].last;
    timeline->position.at = time_text_read(&timeline->time);
    return timeline->position;
}

void timeline_end_error_line(Timeline *timeline, const Prefix *prefix)
{
    timeline_writer(timeline)->last_record = record_level(prefix);
    timeline->is_dated_since_error = false;
}

static void add_progress(Timeline *timeline, ProgressLine line)
{
    uint64_t steps = timeline->progress.steps;
    Writer *writer = timeline_writer(timeline);
    uint64_t activity = writer->progress.activity;
    progress_add(&writer->progress, line);
    if (!timeline->writer ||
        (timeline->exited_child >= 0 && writer->process.local_rank == timeline->exited_child))
        timeline->run_activity += writer->progress.activity - activity;
    progress_add(&timeline->progress, line);
    timeline->file.has_progress = true;
    timeline->progress_time =
        timeline->position.is_dated ? timeline->time : timeline->progress_time;
    timeline->has_reached_total = line.is_last;
    /* An evaluation or an upload may follow the end, but not as much work again. */
    if (timeline->progress.steps > steps &&
        timeline->progress.activity > 2 * timeline->activity_at_finish + ACTIVITY_OF_A_JOB)
        timeline->file.finish = FINISH_NONE;
    runs_note_activity(&timeline->runs, timeline->run_activity);
}

static void add_finish(Timeline *timeline, Finish finish)
{
    timeline->has_own_summary |= finish == FINISH_SHOWN;
    timeline->activity_at_finish = timeline->progress.activity;
    if (timeline->progress.activity >= ACTIVITY_OF_A_JOB || timeline->has_reached_total)
        finish = FINISH_SHOWN;
    timeline->file.finish = MAX(timeline->file.finish, finish);
    timeline->file.finish_line = timeline->position.line;
}

/* "rank 1 finished its shard" has no tag, but shows that there is such a rank. */
static void note_named_rank(Timeline *timeline, Str body)
{
    STATIC_REGEX named = {"^[Rr]ank[ =]?(\\d{1,6})\\b"};
    Match match;
    if (timeline->writer || to_lower(char_at(body, 0)) != 'r' || !regex_find(&named, body, &match))
        return;
    Prefix tagged = {.process = NO_PROCESS, .pieces = 1};
    tagged.process.rank = small_number(match.groups[1]);
    uint32_t place = find_writer(timeline, &tagged);
    if (place) {
        timeline->writers.items[place].process.rank = tagged.process.rank;
        timeline->writers.items[place].last_line = timeline->position.line;
    }
}

void timeline_end_output_line(Timeline *timeline, const Prefix *prefix, const OutputForm *form,
                              const ProgressLine *progress)
{
    Writer *writer = timeline_writer(timeline);
    Str body = prefix->body;
    timeline->output++;
    writer->output += prefix->level != LEVEL_WARNING && !prefix->is_native;
    /* A record may start on the line that a progress bar left unfinished. */
    writer->last_record = progress && form->has_error_level ? RECORD_ERROR : record_level(prefix);
    if (timeline->position.is_kernels)
        return;
    bool is_rank = writer->process.rank >= 0 || writer->process.local_rank >= 0;
    bool is_launchers = prefix->is_native || (!is_rank && timeline->runs.end);
    if (!is_launchers)
        last_words_note(&writer->last_words, timeline->position.line, body,
                        progress ? form->gives_up : form->complains, progress);
    note_named_rank(timeline, body);
    if (progress)
        add_progress(timeline, *progress);
    else
        runs_note_output(&timeline->runs, timeline->position.line, form->letters);
    if (timeline->runs.repeated == timeline->position.line)
        timeline->activity_at_repeat = timeline->progress.activity;
    Finish finish = finish_read(&form->progress, body);
    if (finish)
        add_finish(timeline, finish);
}

/* "rank0.log" may be a whole node's, which shows when other ranks or a launcher write in it. */
Process timeline_named_process(const Timeline *timeline, const Writer *writer)
{
    Process named = timeline->name.process;
    named.host = (Str){0};
    if (timeline->file.has_launcher || timeline->has_other_ranks)
        return NO_PROCESS;
    if (writer == timeline->writers.items)
        return process_merge(writer->process, named);
    return writer->process.pid >= 0 && writer->process.host.len ? named : NO_PROCESS;
}

static void keep_last_runs_observations(Timeline *timeline)
{
    JobSummary *summary = timeline->summary;
    size_t kept = timeline->first_observation;
    for (size_t i = kept; i < summary->observations.count; i++)
        if (summary->observations.items[i].line >= timeline->runs.start)
            summary->observations.items[kept++] = summary->observations.items[i];
    summary->observations.count = kept;
}

static void observe_writer(Timeline *timeline, const Writer *writer)
{
    Observation seen = {OBSERVED_PROCESS, timeline->file_index, writer->last_line, writer->process};
    if (process_is_known(writer->process))
        summary_observe(timeline->summary, seen);
    seen.kind = OBSERVED_LAST_WORDS;
    seen.text = last_words_text(writer->last_words);
    seen.line = seen.text.len ? writer->last_words->line : 0;
    if (seen.line > timeline->runs.start)
        summary_observe(timeline->summary, seen);
}

void timeline_end(Timeline *timeline)
{
    LogFile *file = &timeline->file;
    runs_conclude(&timeline->runs);
    file->finish = file->finish_line < timeline->runs.start ? FINISH_NONE : file->finish;
    const Position *cut = &timeline->cut_traceback;
    file->has_cut_traceback = cut->line && cut->line >= timeline->runs.start &&
                              timeline->progress.steps < cut->steps + ACTIVITY_OF_A_JOB;
    file->last_at = time_text_read(&timeline->own_time);
    file->progress_at = time_text_read(&timeline->progress_time);
    timeline->summary->files.items[timeline->file_index] = *file;

    if (timeline->state_line >= MAX(timeline->runs.start, timeline->runs.repeated))
        summary_add_ending(timeline->summary, EXIT_CODE_UNKNOWN, timeline->state, (Timestamp){0});
    keep_last_runs_observations(timeline);
    vec_each(writer, &timeline->writers) {
        bool is_in_last_run = writer->last_line >= timeline->runs.start;
        writer->process = process_merge(writer->process, timeline_named_process(timeline, writer));
        if (is_in_last_run && !file->is_kernel_log)
            observe_writer(timeline, writer);
        free(writer->last_words);
    }
    pending_settle_all(timeline);
    vec_free(&timeline->writers);
    map_free(&timeline->writer_places);
    *timeline = (Timeline){0};
}
