#include "trace/job/observe.h"

#include "trace/job/events.h"
#include "trace/scan.h"

typedef struct {
    Timeline *timeline;
    const Prefix *prefix;
    Str stop_words;
} ObservedLine;

static void add(Timeline *timeline, Observation observation)
{
    observation.file = timeline->file_index;
    observation.line = timeline->position.line;
    summary_observe(timeline->summary, observation);
}

/* `number` is the field of `observation` that each of "0-3,7" or "2, 5" goes in. */
static void add_for_each(Timeline *timeline, Observation *observation, int32_t *number, Str list)
{
    while (list.len) {
        Str last = str_trim(str_cut(&list, ',')), first = str_cut(&last, '-');
        int32_t end = MIN(small_number(last.len ? last : first), MOST_RANKS);
        for (*number = small_number(first);
             *number >= 0 && *number <= end &&
             timeline->summary->observations.count < JOB_OBSERVATIONS;
             ++*number)
            add(timeline, *observation);
    }
}

/* NCCL says the same many times. Only what is new of a writer is worth keeping. */
static bool is_news(Timeline *timeline, const Observation *observation)
{
    Writer *writer = timeline_writer(timeline);
    const Runs *runs = &timeline->runs;
    uint64_t line = timeline->position.line;
    if (runs_may_part(runs, writer->observed_line, line))
        writer->largest_communicator = writer->last_observed = 0;
    writer->observed_line = line;
    if (observation->kind == OBSERVED_COMMUNICATOR) {
        bool is_larger = observation->value > (int64_t)writer->largest_communicator;
        writer->largest_communicator =
            is_larger ? (uint64_t)observation->value : writer->largest_communicator;
        return is_larger;
    }
    uint64_t last = writer->last_observed;
    writer->last_observed =
        hash_str(observation->text, hash_pair(observation->kind, (uint64_t)observation->value));
    return writer->last_observed != last;
}

/* torchrun's report gives a process's host, then its ranks, then its exit. */
static void add_table_field(Timeline *timeline, Observation observation)
{
    Process *row = &timeline_writer(timeline)->table_row;
    observation.process.host = summary_intern(timeline->summary, observation.process.host);
    *row = observation.process.host.len ? observation.process
                                        : process_merge(observation.process, *row);
    if (observation.kind != OBSERVED_EXIT)
        return;
    observation.process = *row;
    add(timeline, observation);
    *row = NO_PROCESS;
}

/* pytest writes "TestFit.test_one" above a report, and "TestFit::test_one" in its summary. */
static void begin_test(Timeline *timeline, Str name)
{
    Buf dotted = {0};
    for (size_t at; (at = str_find(name, S("::"))) != STR_NOT_FOUND;
         name = str_skip(name, at + 2)) {
        buf_add(&dotted, str_take(name, at));
        buf_add_char(&dotted, '.');
    }
    buf_add(&dotted, name);
    timeline->position.test = summary_intern(timeline->summary, buf_str(&dotted));
    buf_free(&dotted);
}

static void handle(void *context, const Event *event)
{
    ObservedLine *observed = context;
    Timeline *timeline = observed->timeline;
    const Process *writer = &observed->prefix->process;
    Observation observation = event->observation;
    uint64_t line = timeline->position.line;
    timeline->file.has_launcher |= event->shows_launcher;
    if (event->is_about_writer) {
        Process own =
            process_merge(*writer, timeline_named_process(timeline, timeline_writer(timeline)));
        observation.process = process_merge(observation.process, own);
    } else if (event->shows_launcher) { /* its children are where it is */
        observation.process.task = writer->task;
        observation.process.host =
            observation.process.host.len ? observation.process.host : writer->host;
    }

    switch (event->kind) {
    case EVENT_OBSERVATION:
        if ((!event->is_about_writer && observation.kind != OBSERVED_WORLD) ||
            is_news(timeline, &observation))
            add(timeline, observation);
        break;
    case EVENT_INTRODUCTION:
        if (observation.process.rank >= 0)
            add(timeline, observation);
        break;
    case EVENT_TASKS_EXITED:
        add_for_each(timeline, &observation, &observation.process.task, event->list);
        break;
    case EVENT_RANKS_ACCUSED:
        add_for_each(timeline, &observation, &observation.process.rank, event->list);
        break;
    case EVENT_CHILD_EXITED:
        timeline->exited_child = observation.process.local_rank;
        add(timeline, observation);
        runs_end(&timeline->runs, line, timeline->run_activity);
        if (observation.process.pid >= 0 && observed->prefix->logger_pid >= 0)
            runs_child_exited(&timeline->runs, line, observed->prefix->logger_pid);
        break;
    case EVENT_TABLE_FIELD:
        add_table_field(timeline, observation);
        break;
    case EVENT_LAUNCHER_REPORT:
        timeline->runs.reports++;
        runs_end(&timeline->runs, line, timeline->run_activity);
        break;
    case EVENT_JOB_STOPPED:
        add(timeline, observation);
        timeline_note_stop(timeline);
        break;
    case EVENT_POD:
        add(timeline, observation);
        timeline->position.host = summary_intern(timeline->summary, observation.process.host);
        break;
    case EVENT_START:
        runs_start(&timeline->runs, line);
        break;
    case EVENT_STATE:
        timeline->state =
            observation.text.len ? job_state_from(observation.text) : JOB_STATE_FAILED;
        timeline->state_line = line;
        break;
    case EVENT_STOP_SIGNAL:
        observed->stop_words = observation.text;
        if (event->shows_launcher)
            timeline_note_stop(timeline);
        break;
    case EVENT_TEST:
        begin_test(timeline, observation.text);
        break;
    }
}

Str observe_line(Timeline *timeline, Str line, uint64_t rules, const Prefix *prefix)
{
    ObservedLine observed = {timeline, prefix};
    if (!timeline->position.is_kernels)
        events_read(line, rules, handle, &observed);
    return observed.stop_words;
}
