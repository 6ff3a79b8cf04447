/* precedent sync: one pass, with its progress on a terminal or in the log. */
#include "server/command.h"
#include "server/progress.h"
#include "sync/transport.h"

#include <inttypes.h>
#include <stdio.h>

static void show_pass(const SyncProgress *progress)
{
    char left[64] = "";
    if (progress->wait_seconds > 0 && !progress->is_last)
        snprintf(left, sizeof left, ", waiting %s for the rate limit",
                 duration_text(progress->wait_seconds).text);
    else if (progress->queued && progress->eta_seconds >= 0)
        snprintf(left, sizeof left, ", %s left", duration_text(progress->eta_seconds).text);
    progress_show(progress->is_last,
                  "%s: %s; %" PRId64 " fetched, %" PRId64 " withdrawn, %" PRId64 " failed, %" PRId64
                  " queued%s",
                  progress->source, progress->phase, progress->fetched, progress->withdrawn,
                  progress->failed, progress->queued, left);
}

ExitStatus command_sync(Run *run)
{
    SourceConfigs sources;
    if (!run_read_sources(run, &sources))
        return STATUS_USAGE;
    if (!sources.count)
        return WRONG_USAGE(run, "sync needs a forum or a repository: give --forum URL, --github "
                                "OWNER/REPO or --sources FILE");
    if (!run_open_store(run))
        return STATUS_FAILED;

    transport_init();
    SyncOptions options = run_sync_options(run);
    options.on_progress = progress_is_watched() ? show_pass : NULL;
    return sync_once(run->store, sources, &options, &run->error) ? STATUS_DONE : STATUS_FAILED;
}
