/* precedent import: a bad record, or a bad file, is named and costs nothing else. */
#include "ingest/import.h"
#include "server/command.h"
#include "server/input.h"
#include "server/progress.h"

#include <inttypes.h>
#include <unistd.h>

static void report_problem(void *input, uint64_t record, uint64_t line, const char *reason)
{
    say("precedent: %s: record %" PRIu64 ", line %" PRIu64 ": %s", ((Input *)input)->name, record,
        line, reason);
}

static void show_counts(void *input, const ImportCounts *counts)
{
    if (progress_is_watched())
        progress_show(false, "%" PRIu64 " topics read", counts->stored);
    (void)input;
}

static bool import_file(Run *run, const char *path, ImportCounts *counts)
{
    Input input;
    if (!input_open(path, &input, &run->error))
        return false;
    ImportConfig config = {run->stop, report_problem, show_counts, &input};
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

/* With one source, it is all one line. */
static void show_totals(const ImportCounts *counts)
{
    Buf line = {0};
    vec_each(each, &counts->destinations.all) {
        buf_printf(&line, "%s: %" PRIu64 " added, %" PRIu64 " changed, %" PRIu64 " unchanged, ",
                   each->source.address.name.ptr, each->counts.added, each->counts.changed,
                   each->counts.unchanged);
        if (counts->destinations.all.count > 1) {
            say(STR_FMT, STR_ARG(str_take(buf_str(&line), line.len - strlen(", "))));
            buf_cut(&line, 0);
        }
    }
    bool has_issues = false;
    vec_each(each, &counts->destinations.all)
        has_issues |= each->source.address.type == SOURCE_GITHUB;
    buf_printf(&line, "%" PRIu64 " skipped as %s, %" PRIu64 " rejected", counts->skipped,
               has_issues ? "pull requests" : "private or deleted", counts->rejected);
    if (counts->undated)
        buf_printf(&line, "; %" PRIu64 " with a date left out", counts->undated);
    say("%s", line.data);
    buf_free(&line);
}

static ExitStatus import_files(Run *run, ImportCounts *counts)
{
    Strings paths = run->settings.operands;
    size_t unfinished = 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (!stop_requested(run->stop) && import_file(run, paths.items[i], counts))
            continue;
        if (counts->destinations.lacks_forum)
            return STATUS_USAGE;
        if (!stop_requested(run->stop))
            say("precedent: %s", run->error.message);
        unfinished++;
    }
    /* An empty file is the way to make a source with no topics. */
    size_t index;
    Destinations *destinations = &counts->destinations;
    if (!unfinished && !counts->rejected && !destinations->all.count &&
        destinations->given.url.len &&
        !destination_find(run->store, destinations, (SourceAddress){0}, &index, &run->error))
        return STATUS_FAILED;
    show_totals(counts);
    if (!unfinished && !counts->rejected)
        return STATUS_DONE;
    error_set(&run->error, ERROR_FAILED, "%s; what was loaded is kept, and importing again is safe",
              stop_requested(run->stop) ? "stopped by a signal"
              : unfinished              ? "not every file was loaded to its end"
                                        : "some records were rejected");
    return STATUS_FAILED;
}

ExitStatus command_import(Run *run)
{
    const Settings *settings = &run->settings;
    ImportCounts counts = {.destinations.given_name = str_from(settings->name)};
    if (!settings->operands.count)
        return WRONG_USAGE(run, "import needs a file, or - for standard input");
    if (settings->source
            ? !source_address_from_url(&run->arena, str_from(settings->source),
                                       str_from(settings->name), &counts.destinations.given,
                                       &run->error)
            : settings->name && !source_name_check(str_from(settings->name), &run->error))
        return STATUS_USAGE;
    if (!any_is_readable(settings->operands, &run->error) || !run_open_store(run))
        return STATUS_FAILED;
    ExitStatus status = import_files(run, &counts);
    destinations_free(&counts.destinations);
    return status;
}
