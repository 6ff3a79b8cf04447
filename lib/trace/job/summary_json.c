/* What comes by the thousand is a row of values, and the rest are objects. Enumerations are stored
 * as their numbers, so each may only grow at its end. */
#include "trace/job/summary_json.h"

#include "base/utf8.h"
#include "trace/identity/error_key.h"

static json_t *time_to_json(Timestamp time)
{
    return time.local ? json_pack("[Iibb]", (json_int_t)time.local, time.offset, time.has_zone,
                                  time.has_year)
                      : json_null();
}

static json_t *process_to_json(Process process)
{
    return json_pack("[iiiio]", process.rank, process.local_rank, process.task, process.pid,
                     json_text(process.host));
}

static json_t *file_to_json(const LogFile *file)
{
    return json_pack("[ooibbbbiIooo]", json_text(file->name), json_text(file->host),
                     (int)file->attempt, file->is_kernel_log, file->has_launcher,
                     file->has_progress, file->has_cut_traceback, file->finish,
                     (json_int_t)file->finish_line, time_to_json(file->first_at),
                     time_to_json(file->last_at), time_to_json(file->progress_at));
}

static json_t *observation_to_json(const Observation *each)
{
    return json_pack("[iiIoIIo]", each->kind, (int)each->file, (json_int_t)each->line,
                     process_to_json(each->process), (json_int_t)each->value,
                     (json_int_t)each->detail, json_text(each->text));
}

/* A link is stored as the place of the error that it leads to, since masking may move a
 * fingerprint. */
static json_t *link_to_json(const JobSummary *summary, const ErrorEntry *entry)
{
    for (size_t i = 0; entry->link && i < summary->errors.count; i++)
        if (summary->errors.items[i].entry.error.fingerprint == entry->linked_to)
            return json_pack("[iI]", entry->link, (json_int_t)i);
    return json_null();
}

static json_t *error_to_json(const JobSummary *summary, const JobError *kept)
{
    const ErrorEntry *entry = &kept->entry;
    const LoggedError *error = &entry->error;
    json_t *frames = json_array(), *reporters = json_array();
    for (const Frame *frame = error->frames; frame && frame < error->frames + error->frame_count;
         frame++)
        json_array_append_new(frames,
                              json_pack("[oIoo]", json_text(frame->file), (json_int_t)frame->line,
                                        json_text(frame->function), json_text(frame->statement)));
    vec_each(reporter, &kept->reporters)
        json_array_append_new(
            reporters, json_pack("[io]", (int)reporter->file, process_to_json(reporter->process)));
    return json_pack(
        "{so so so sI so so si sI sI sI so si si so sb sb sb sb sb sb so so s[II]}", "type",
        json_text(error->type), "message", json_text(error->message), "frames", frames, "count",
        (json_int_t)error->count, "process", process_to_json(error->process), "reporters",
        reporters, "file", (int)entry->file, "line", (json_int_t)error->input_line, "order",
        (json_int_t)entry->position.order, "output", (json_int_t)entry->position.output, "test",
        json_text(entry->position.test), "evidence", entry->evidence, "sequel", entry->sequel,
        "link", link_to_json(summary, entry), "is_assertion", entry->is_assertion,
        "is_shutdown_noise", entry->is_shutdown_noise, "is_logged", entry->is_logged, "is_uncaught",
        entry->is_uncaught, "is_kernels", entry->position.is_kernels, "is_dated",
        entry->position.is_dated, "at", time_to_json(entry->position.at), "before",
        time_to_json(entry->before), "identity", (json_int_t)error->fingerprint,
        (json_int_t)error_key(error));
}

json_t *summary_to_json(const JobSummary *summary)
{
    json_t *files = json_array(), *errors = json_array(), *observations = json_array();
    json_t *skipped = json_array();
    vec_each(file, &summary->files)
        json_array_append_new(files, file_to_json(file));
    vec_each(error, &summary->errors)
        json_array_append_new(errors, error_to_json(summary, error));
    vec_each(observation, &summary->observations)
        json_array_append_new(observations, observation_to_json(observation));
    vec_each(file, &summary->skipped)
        json_array_append_new(skipped,
                              json_pack("[oo]", json_text(file->name), json_text(file->reason)));
    return allocated(json_pack(
        "{so so sI so so so so so si ss? so}", "files", files, "errors", errors, "errors_omitted",
        (json_int_t)summary->errors_omitted, "observations", observations, "skipped", skipped,
        "dumps", dumps_to_json(&summary->dumps), "opening", json_text(buf_str(&summary->opening)),
        "opening_file", json_text(summary->opening_file), "exit_code", summary->exit_code, "state",
        job_state_name(summary->state), "started_at", time_to_json(summary->started_at)));
}

static Timestamp time_from(const json_t *row)
{
    const int64_t year_10000 = 253402300800;
    int64_t local = json_int_in(row, 0);
    if (local <= -year_10000 || local >= year_10000)
        return (Timestamp){0};
    return (Timestamp){local, (int32_t)json_int_in(row, 1), json_true_in(row, 2),
                       json_true_in(row, 3)};
}

static Process process_from(const json_t *row)
{
    return (Process){(int32_t)json_int_in(row, 0),
                     (int32_t)json_int_in(row, 1),
                     (int32_t)json_int_in(row, 2),
                     (int32_t)json_int_in(row, 3),
                     -1,
                     json_str_in(row, 4)};
}

static LogFile file_from(const json_t *row)
{
    return (LogFile){json_str_in(row, 0),
                     json_str_in(row, 1),
                     (uint32_t)json_int_in(row, 2),
                     json_true_in(row, 3),
                     json_true_in(row, 4),
                     json_true_in(row, 5),
                     json_true_in(row, 6),
                     (Finish)json_int_in(row, 7),
                     (uint64_t)json_int_in(row, 8),
                     time_from(json_array_get(row, 9)),
                     time_from(json_array_get(row, 10)),
                     time_from(json_array_get(row, 11))};
}

/* The entry borrows from `json`, from `scratch` and from its own stack. */
static ErrorEntry entry_from(const json_t *json, Buf *scratch)
{
    uint64_t line = (uint64_t)json_int_at(json, "line");
    ErrorEntry entry = {
        .error = {.type = json_str_at(json, "type"),
                  .message = utf8_truncate(json_str_at(json, "message"), MESSAGE_BYTES),
                  .input_line = line,
                  .count = (uint64_t)json_int_at(json, "count"),
                  .process = process_from(json_object_get(json, "process"))},
        .evidence = (Evidence)json_int_at(json, "evidence"),
        .is_assertion = json_true_at(json, "is_assertion"),
        .is_shutdown_noise = json_true_at(json, "is_shutdown_noise"),
        .position = {.line = line,
                     .order = (uint64_t)json_int_at(json, "order"),
                     .output = (uint64_t)json_int_at(json, "output"),
                     .is_dated = json_true_at(json, "is_dated"),
                     .is_kernels = json_true_at(json, "is_kernels"),
                     .test = json_str_at(json, "test"),
                     .at = time_from(json_object_get(json, "at"))},
        .file = (uint32_t)json_int_at(json, "file"),
        .is_logged = json_true_at(json, "is_logged"),
        .is_uncaught = json_true_at(json, "is_uncaught"),
        .sequel = (Sequel)json_int_at(json, "sequel"),
        .before = time_from(json_object_get(json, "before")),
    };
    size_t i = 0;
    const json_t *row = NULL;
    json_array_foreach(json_object_get(json, "frames"), i, row)
        stack_push(&entry.stack, (Frame){json_str_in(row, 0), json_str_in(row, 2),
                                         json_str_in(row, 3), (uint32_t)json_int_in(row, 1)});
    stack_lend(&entry.stack, &entry.error);
    entry_identify(&entry, scratch);
    if (error_lost_a_secret(&entry.error)) { /* it is still the error that it was */
        entry.error.fingerprint = (uint64_t)json_int_in(json_object_get(json, "identity"), 0);
        entry.error.unmasked_key = (uint64_t)json_int_in(json_object_get(json, "identity"), 1);
    }
    return entry;
}

static void add_error(JobSummary *summary, const json_t *errors, const json_t *json)
{
    Buf scratch = {0};
    const json_t *link = json_object_get(json, "link");
    ErrorEntry linked = {0};
    if (json_is_array(link))
        linked = entry_from(json_array_get(errors, (size_t)json_int_in(link, 1)), &scratch);
    ErrorEntry entry = entry_from(json, &scratch);
    entry.link = (ErrorLink)json_int_in(link, 0);
    entry.linked_to = linked.error.fingerprint;

    VEC(Reporter) reporters = {0};
    size_t i = 0;
    const json_t *row = NULL;
    json_array_foreach(json_object_get(json, "reporters"), i, row)
        if ((uint64_t)json_int_in(row, 0) < summary->files.count)
            vec_push(&reporters, (Reporter){(uint32_t)json_int_in(row, 0),
                                            process_from(json_array_get(row, 1))});
    if (entry.file < summary->files.count)
        summary_add_error(summary, &entry, reporters.items, reporters.count);
    vec_free(&reporters);
    stack_free(&entry.stack);
    stack_free(&linked.stack);
    buf_free(&scratch);
}

JobSummary *summary_from_json(const json_t *json)
{
    JobSummary *summary = summary_new();
    const json_t *errors = json_object_get(json, "errors"), *row = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(json, "files"), i, row)
        summary_add_file(summary, file_from(row));
    json_array_foreach(errors, i, row)
        add_error(summary, errors, row);
    json_array_foreach(json_object_get(json, "observations"), i, row)
        if ((uint64_t)json_int_in(row, 1) < summary->files.count)
            summary_observe(
                summary,
                (Observation){(ObservationKind)json_int_in(row, 0), (uint32_t)json_int_in(row, 1),
                              (uint64_t)json_int_in(row, 2), process_from(json_array_get(row, 3)),
                              json_int_in(row, 4), json_int_in(row, 5), json_str_in(row, 6)});
    json_array_foreach(json_object_get(json, "skipped"), i, row)
        summary_skip_file(summary, (SkippedFile){json_str_in(row, 0), json_str_in(row, 1)});
    summary->errors_omitted += (uint64_t)json_int_at(json, "errors_omitted");
    dumps_from_json(&summary->dumps, json_object_get(json, "dumps"));
    summary_offer_opening(summary, json_str_at(json, "opening_file"), json_str_at(json, "opening"));
    bool has_exit_code = json_is_integer(json_object_get(json, "exit_code"));
    summary_add_ending(
        summary, has_exit_code ? (int32_t)json_int_at(json, "exit_code") : EXIT_CODE_UNKNOWN,
        job_state_from(json_str_at(json, "state")), time_from(json_object_get(json, "started_at")));
    return summary;
}
