#include "handlers/render/report.h"

#include "base/utf8.h"

#include <inttypes.h>

#define CAUSE_LINES 4
#define CAUSE_BYTES 600
#define SHORT_BYTES 100

Str report_headline(Arena *arena, const Diagnosis *diagnosis)
{
    static const char *const OUTCOMES[] = {[OUTCOME_UNKNOWN] = "Outcome unknown",
                                           [OUTCOME_SUCCEEDED] = "Succeeded",
                                           [OUTCOME_FAILED] = "Failed",
                                           [OUTCOME_STOPPED] = "Stopped"};
    return arena_printf(arena, "%s: %s", OUTCOMES[diagnosis->outcome], diagnosis->kind->title);
}

Str report_culprit(Arena *arena, const Culprit *culprit)
{
    Buf text = {0};
    if (culprit->rank >= 0)
        buf_printf(&text, "rank %d%s", culprit->rank, culprit->host.len ? " on " : "");
    buf_add(&text, culprit->host);
    if (culprit->gpu >= 0)
        buf_printf(&text, ", GPU %d", culprit->gpu);
    for (size_t i = 0; i < culprit->other_rank_count; i++)
        buf_printf(&text, "%s%d", i ? ", " : "; also ", culprit->other_ranks[i]);
    return buf_finish(&text, arena);
}

Str report_position(Arena *arena, const LoggedError *error)
{
    if (!error->input_line)
        return S("from the exit code, the scheduler's state or the dumps");
    Buf text = {0};
    buf_printf(&text, "line %" PRIu64, error->input_line);
    if (error->input_file.len)
        buf_printf(&text, " of " STR_FMT, STR_ARG(error->input_file));
    if (error->test.len)
        buf_printf(&text, ", " STR_FMT, STR_ARG(error->test));
    int64_t only = 0;
    if (error->ranks.len && error->ranks.len <= SHORT_BYTES)
        buf_printf(&text, ", %s " STR_FMT, str_to_int(error->ranks, &only) ? "rank" : "ranks",
                   STR_ARG(error->ranks));
    if (error->count > 1)
        buf_printf(&text, ", %" PRIu64 " times", error->count);
    return buf_finish(&text, arena);
}

Str report_frame(Arena *arena, const Frame *frame)
{
    Buf text = {0};
    buf_add(&text, frame->file);
    if (frame->line)
        buf_printf(&text, ":%" PRIu32, frame->line);
    if (frame->function.len)
        buf_printf(&text, ", in " STR_FMT, STR_ARG(frame->function));
    return buf_finish(&text, arena);
}

static Str first_lines(Str text, size_t lines)
{
    Str rest = text;
    while (lines--)
        str_cut(&rest, '\n');
    return str_trim_end(str_take(text, text.len - rest.len));
}

static Str brief(Arena *arena, const LoggedError *error, size_t lines, size_t bytes)
{
    Str shown = utf8_truncate(first_lines(error->message, lines), bytes);
    return arena_printf(arena, STR_FMT "%s" STR_FMT "%s", STR_ARG(error->type),
                        error->type.len && shown.len ? ": " : "", STR_ARG(shown),
                        shown.len < str_trim_end(error->message).len ? " ..." : "");
}

Str report_message(Arena *arena, const LoggedError *error)
{
    return brief(arena, error, CAUSE_LINES, CAUSE_BYTES);
}

ReportLines report_other_errors(Arena *arena, const Diagnosis *diagnosis)
{
    ReportLines lines = {0};
    uint64_t more = diagnosis->errors_omitted;
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error == diagnosis->cause || error->role == ROLE_WARNING)
            continue;
        if (lines.count == REPORT_OTHER_ERRORS) {
            more++;
            continue;
        }
        Str position = report_position(arena, error), message = brief(arena, error, 1, SHORT_BYTES);
        lines.items[lines.count++] =
            arena_printf(arena, "%s, %s: %s", role_name(error->role), position.ptr, message.ptr);
    }
    if (lines.count && more)
        lines.items[lines.count++] = arena_printf(arena, "and %" PRIu64 " more", more);
    return lines;
}

const char *report_match(MatchLevel match)
{
    static const char *const WORDS[] = {[MATCH_SAME_ERROR] = "same error",
                                        [MATCH_SAME_KIND] = "same kind",
                                        [MATCH_RELATED] = "related"};
    return WORDS[match];
}

ReportLines report_remarks(Arena *arena, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    Ranking ranking = result->ranking;
    ReportLines remarks = {0};
    Str *next = remarks.items;
    for (size_t i = 0; i < MIN(diagnosis->skipped_file_count, REPORT_SKIPPED_FILES); i++)
        *next++ = arena_printf(arena, "Not read: " STR_FMT ", " STR_FMT ".",
                               STR_ARG(diagnosis->skipped_files[i].name),
                               STR_ARG(diagnosis->skipped_files[i].reason));
    if (diagnosis->skipped_file_count > REPORT_SKIPPED_FILES)
        *next++ = arena_printf(arena, "Not read: %zu more.",
                               diagnosis->skipped_file_count - REPORT_SKIPPED_FILES);
    /* No thread is ever promised to be about a mere symptom, so there it would be no news. */
    if (diagnosis->cause && diagnosis->cause_in_paste && !ranking.resolved_matches)
        *next++ = S("No resolved thread is known to be about this very error.");
    if (ranking.unresolved_matches)
        *next++ = arena_printf(arena, "Unresolved threads with the same error: %zu.",
                               ranking.unresolved_matches);
    if (result->index.status.has_examples)
        *next++ = S("There are only built-in examples. A service with --github or --forum has "
                    "real threads.");
    else if (!result->index.status.is_complete)
        *next++ = S("A first crawl is still running, so more threads will come.");
    if (result->job_error.len)
        *next++ = arena_printf(arena, "The job was not kept. " STR_FMT, STR_ARG(result->job_error));
    remarks.count = (size_t)(next - remarks.items);
    return remarks;
}
