/* precedent import: a bad record, or a bad file, is named and costs nothing else. */
#include "ingest/import.h"
#include "server/command.h"
#include "server/input.h"
#include "server/progress.h"

#include <inttypes.h>
#include <unistd.h>

static void report_rejected(void *input, uint64_t record, uint64_t line, const char *reason)
{
    say("precedent: %s: record %" PRIu64 ", line %" PRIu64 ": %s", ((Input *)input)->name, record,
        line, reason);
}

static void show_counts(void *input, const ImportCounts *counts)
{
    if (progress_is_watched())
        progress_show(false, "%" PRIu64 " topics read",
                      counts->added + counts->changed + counts->unchanged);
    (void)input;
}

static bool import_file(Run *run, const Source *source, const char *path, ImportCounts *counts)
{
    Input input;
    if (!input_open(path, &input, &run->error))
        return false;
    ImportConfig config = {source, run->stop, report_rejected, show_counts, &input};
    bool is_whole = import_topics(run->store, &config, input.fd, counts, &run->error);
    if (!is_whole)
        error_add_context(&run->error, "%s", input.name);
    input_close(input);
    return is_whole;
}

static bool any_is_readable(Strings paths, Error *error)
{
    for (size_t i = 0; i < paths.count; i++)
        if (input_exists(paths.items[i], error))
            return true;
    return false;
}

ExitStatus command_import(Run *run)
{
    const Settings *settings = &run->settings;
    SourceAddress address;
    Source source;
    if (!settings->source)
        return WRONG_USAGE(run, "import needs --source URL, the forum that the topics came from");
    if (!settings->operands.count)
        return WRONG_USAGE(run, "import needs a file, or - for standard input");
    if (!source_address_from_url(&run->arena, str_from(settings->source), str_from(settings->name),
                                 &address, &run->error))
        return STATUS_USAGE;
    /* A mistyped path should not leave an empty source behind. */
    if (!any_is_readable(settings->operands, &run->error) || !run_open_store(run) ||
        !source_ensure(run->store, &run->arena, address, &source, &run->error))
        return STATUS_FAILED;

    ImportCounts counts = {0};
    size_t unfinished = 0;
    for (size_t i = 0; i < settings->operands.count; i++) {
        if (!stop_requested(run->stop) &&
            import_file(run, &source, settings->operands.items[i], &counts))
            continue;
        if (!stop_requested(run->stop))
            say("precedent: %s", run->error.message);
        unfinished++;
    }
    say("%s: %" PRIu64 " added, %" PRIu64 " changed, %" PRIu64 " unchanged, %" PRIu64
        " skipped as private or deleted, %" PRIu64 " rejected",
        source.address.name.ptr, counts.added, counts.changed, counts.unchanged, counts.skipped,
        counts.rejected);
    if (!unfinished && !counts.rejected)
        return STATUS_DONE;
    error_set(&run->error, ERROR_FAILED, "%s; what was loaded is kept, and importing again is safe",
              stop_requested(run->stop) ? "stopped by a signal"
              : unfinished              ? "not every file was loaded to its end"
                                        : "some records were rejected");
    return STATUS_FAILED;
}
