/* precedent export */
#include "ingest/record.h"
#include "server/command.h"
#include "store/topics/topics_read.h"

static bool choose_only_source(Run *run, Source *source)
{
    const SourceCounts *sources = NULL;
    size_t count = 0;
    if (!sources_list(run->store, &run->arena, &sources, &count, &run->error))
        return false;
    if (!count)
        return FAIL(&run->error, ERROR_FAILED, "there is no source to export yet");
    *source = sources[0].source;
    if (count == 1)
        return true;

    Buf names = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", sources[i].source.address.name.ptr);
    return FAIL(&run->error, ERROR_INVALID, "choose one source with --source: %s",
                buf_finish(&names, &run->arena).ptr);
}

static bool write_topic(void *context, const Topic *topic, Error *error)
{
    const Run *run = context;
    if (stop_requested(run->stop))
        return FAIL(error, ERROR_FAILED, "stopped by a signal; the export is incomplete");
    Buf line = {0};
    json_write_line(&line, record_to_json(topic));
    bool is_written = print(buf_str(&line), error);
    buf_free(&line);
    return is_written;
}

ExitStatus command_export(Run *run)
{
    Source source;
    const char *name = run->settings.source;
    if (!run_open_store(run))
        return STATUS_FAILED;
    if (name ? !source_find(run->store, &run->arena, str_from(name), &source, &run->error)
             : !choose_only_source(run, &source))
        return run->error.code == ERROR_INVALID ? STATUS_USAGE : STATUS_FAILED;
    return topics_each(run->store, &source, write_topic, run, &run->error) ? STATUS_DONE
                                                                           : STATUS_FAILED;
}
