/* precedent classify: here, from the database, or by asking a running service. */
#include "archive/folder.h"
#include "handlers/render/json.h"
#include "handlers/render/text.h"
#include "handlers/request/paste.h"
#include "server/command.h"
#include "server/remote.h"
#include "trace/analyser.h"

#include <unistd.h>

/* NULL if a file cannot be read, or there is nothing to diagnose. */
static const Diagnosis *diagnose_files(Run *run, Strings paths)
{
    Paste job = {.analyser = analyser_new()};
    Unpacking files = {paste_sink(&job), UINT64_MAX};
    int32_t exit_code = (int32_t)run->settings.exit_code;
    bool is_read = unpack_paths(&files, paths.items, paths.count, &run->error);
    if (is_read && !job.has_text && exit_code == EXIT_CODE_UNKNOWN)
        is_read = FAIL(&run->error, ERROR_INVALID,
                       "the log is empty; errors go to standard error, so capture it with 2>&1");
    const Diagnosis *diagnosis =
        is_read ? analyser_finish(job.analyser, exit_code, &run->arena) : NULL;
    analyser_free(job.analyser);
    return diagnosis;
}

static bool print_result(Run *run, Index *index, FollowerStatus status, const Diagnosis *diagnosis,
                         double diagnosis_seconds)
{
    const Settings *settings = &run->settings;
    RankOptions options = {.limit = (size_t)settings->limit,
                           .resolved_only = !settings->unresolved,
                           .related = settings->related,
                           .source = str_from(settings->source)};
    IndexState state = {index_acquire(index), status};
    ClassifyResult result =
        rank_result(&run->arena, state, diagnosis, options, steady_seconds() - diagnosis_seconds);
    Buf out = {0};
    if (settings->json) {
        emit_object(&out, NULL);
        render_result(&out, &result);
        emit_end_document(&out);
    } else {
        write_report(&out, &result);
    }
    snapshot_release(state.snapshot);
    return print(buf_finish(&out, &run->arena), &run->error);
}

static bool classify_here(Run *run, Strings paths)
{
    double began_at = steady_seconds();
    const Diagnosis *diagnosis = diagnose_files(run, paths);
    double diagnosis_seconds = steady_seconds() - began_at;
    if (!diagnosis || !run_open_store(run))
        return false;

    Index *index = index_new();
    FollowerStatus status;
    bool is_done = follower_load_once(run->store, index, &status, &run->error) &&
                   print_result(run, index, status, diagnosis, diagnosis_seconds);
    index_free(index);
    return is_done;
}

ExitStatus command_classify(Run *run)
{
    static const char *standard_input[] = {"-"};
    Strings paths = run->settings.operands;
    if (!paths.count && isatty(STDIN_FILENO))
        say("Paste the traceback, then press Ctrl-D.");
    if (!paths.count)
        paths = (Strings){standard_input, 1};
    bool is_done = run->settings.server ? remote_classify(run, paths) : classify_here(run, paths);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}
