/* precedent sources */
#include "base/wrap.h"
#include "handlers/render/json.h"
#include "server/command.h"
#include "server/progress.h"

#include <inttypes.h>

static void add_table(Buf *out, const SourceStatus *sources, size_t count)
{
    int width = (int)strlen("NAME");
    for (size_t i = 0; i < count; i++)
        width = MAX(width, (int)sources[i].counts.source.address.name.len);
    buf_printf(out, "%-*s  %-8s  %8s  %8s  %7s  %7s  %-20s  %s\n", width, "NAME", "STATE",
               "THREADS", "RESOLVED", "QUEUED", "LEFT", "LAST SYNC", "URL");
    for (const SourceStatus *each = sources; each < sources + count; each++) {
        SourceAddress address = each->counts.source.address;
        buf_printf(
            out, "%-*s  %-8s  %8" PRId64 "  %8" PRId64 "  %7" PRId64 "  %7s  %-20s  %s\n", width,
            address.name.ptr, source_state_name(each->state), each->counts.threads,
            each->counts.resolved, each->queued,
            each->queued && each->eta_seconds >= 0 ? duration_text(each->eta_seconds).text : "-",
            each->last_sync_at ? instant_text(each->last_sync_at).text : "-", address.url.ptr);
        if (each->waiting_until)
            buf_printf(out, "  waiting for a rate limit until %s\n",
                       instant_text(each->waiting_until).text);
        if (each->is_stale)
            buf_printf(out, "  stale: nothing has synced it for %" PRId64 " days\n",
                       (instant_now() - each->last_sync_at) / MS_PER_DAY);
        if (each->last_error.len)
            wrap_paragraph(out, "  last error: ", each->last_error);
    }
}

static bool list_sources(Run *run)
{
    const SourceStatus *sources = NULL;
    size_t count = 0;
    if (!sources_status(run->store, &run->arena, &sources, &count, &run->error))
        return false;
    Buf out = {0};
    if (run->settings.json) {
        emit_object(&out, NULL);
        render_sources(&out, sources, count);
        emit_end_document(&out);
    } else if (count) {
        add_table(&out, sources, count);
    } else {
        say("There is no source yet. Add one with `precedent sync` or `precedent import`.");
    }
    return print(buf_finish(&out, &run->arena), &run->error);
}

ExitStatus command_sources(Run *run)
{
    Strings words = run->settings.operands;
    if (words.count && (words.count != 2 || strcmp(words.items[0], "remove") != 0))
        return WRONG_USAGE(run, "sources takes nothing, or `remove NAME`");
    if (!run_open_store(run))
        return STATUS_FAILED;
    if (!words.count)
        return list_sources(run) ? STATUS_DONE : STATUS_FAILED;
    if (!source_remove(run->store, str_from(words.items[1]), &run->error))
        return STATUS_FAILED;
    say("%s: erased", words.items[1]);
    return STATUS_DONE;
}
