#include "server/local.h"

#include "archive/folder.h"
#include "handlers/keeping.h"
#include "handlers/render/json.h"
#include "handlers/render/markdown.h"
#include "handlers/render/text.h"

#define DEFAULT_PUBLIC_URL "http://127.0.0.1:8080" /* where `serve` listens */
#define LONGEST_RETENTION_DAYS 36500

static bool unpack_question(Unpacking *files, const Question *question, Error *error)
{
    if (!question->names)
        return unpack_paths(files, question->paths.items, question->paths.count, error);
    for (size_t i = 0; i < question->paths.count; i++) {
        FoundFile file = {question->paths.items[i], str_from(question->names[i])};
        if (!unpack_found(files, &file, error))
            return false;
    }
    return true;
}

static bool read_files(Run *run, const Question *question, Paste *paste)
{
    double began_at = steady_seconds();
    Unpacking files = {paste_sink(paste), UINT64_MAX};
    if (!unpack_question(&files, question, &run->error))
        return false;
    paste->seconds = steady_seconds() - began_at;
    return is_answerable(&question->options, paste) ||
           FAIL(&run->error, ERROR_INVALID,
                "the log is empty; errors go to standard error, so capture it with 2>&1");
}

static void write_result(Buf *out, ReportFormat format, const ClassifyResult *result)
{
    if (format == FORMAT_JSON) {
        emit_object(out, NULL);
        render_result(out, result);
        emit_end_document(out);
    } else if (format == FORMAT_MARKDOWN) {
        write_markdown(out, result);
    } else {
        write_report(out, result);
    }
}

/* Expiry is left to the servers, which know how long to wait. */
static void count_failure(Run *run, const ClassifyOptions *options, const ClassifyResult *result)
{
    FailureLog *failures = failure_log_start(run->store, LONGEST_RETENTION_DAYS);
    record_failure(failures, options, result);
    failure_log_stop(failures);
}

static void answer(Run *run, const Question *question, Paste *paste, ReportQueue *queue,
                   IndexState index, Buf *out)
{
    ClassifyOptions options = question->options;
    double began_at = steady_seconds() - paste->seconds;
    const char *url = run->settings.public_url;
    Keeper keeper = {run->store, queue, str_from(url ? url : DEFAULT_PUBLIC_URL)};
    ClassifyResult result =
        options.keep == KEEP_WANTED
            ? keep_paste(&keeper, &run->arena, index, &options, paste)
            : paste_result(&run->arena, index, &options, paste,
                           analyser_finish(paste->analyser, &options.job, &run->arena), began_at);
    /* Somebody who only looks at a log is not reporting a job. */
    if (options.keep == KEEP_WANTED || options.job_id.len || options.labels.count)
        count_failure(run, &options, &result);
    write_result(out, question->format, &result);
    snapshot_release(index.snapshot);
}

/* The notes come first, since their phrases decide which lines are errors. The input is read even
 * if they cannot be had, so that a job that writes to our pipe is not ended by SIGPIPE. */
bool answer_from_database(Run *run, const Question *question, Buf *out)
{
    NoteSet *notes = run_open_store(run) ? notes_load(run->store, &run->error) : NULL;
    ReportQueue queue;
    report_queue_init(&queue);
    Paste paste = {0};
    paste_open(&paste, notes);
    if (question->options.keep == KEEP_WANTED)
        paste_collect_excerpt(&paste);
    Index *index = index_new();
    FollowerStatus status;
    bool is_done = read_files(run, question, &paste) && notes &&
                   follower_load_once(run->store, index, &status, &run->error);
    if (is_done)
        answer(run, question, &paste, &queue, (IndexState){index_acquire(index), status}, out);
    index_free(index);
    paste_close(&paste);
    return is_done;
}

void answer_diagnosis_offline(Run *run, const Question *question, const Diagnosis *diagnosis,
                              Buf *out)
{
    double began_at = steady_seconds();
    Index *index = index_new();
    FollowerStatus status = follower_load_examples(index);
    IndexState state = {index_acquire(index), status};
    ClassifyResult result =
        rank_result(&run->arena, state, diagnosis, question->options.rank, began_at);
    if (question->options.keep == KEEP_WANTED)
        result.job_error = S("This answer is offline, with no database to keep it in.");
    write_result(out, question->format, &result);
    snapshot_release(state.snapshot);
    index_free(index);
}

bool answer_offline(Run *run, const Question *question, Buf *out)
{
    Paste paste = {.analyser = analyser_new()};
    bool is_done = read_files(run, question, &paste);
    if (is_done)
        answer_diagnosis_offline(
            run, question, analyser_finish(paste.analyser, &question->options.job, &run->arena),
            out);
    analyser_free(paste.analyser);
    return is_done;
}
