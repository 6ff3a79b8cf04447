#include "trace/phrase.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/identity/fingerprint.h"
#include "trace/input/fold.h"
#include "trace/parse/context.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

/* Passes over what the asker put first: "Help, I get KeyError: 'x'". */
static void find_wording(Str text, LoggedError *error)
{
    Marker marker = {0};
    size_t start = 0;
    while (marker_find(text, marker.end, &marker)) {
        Str lead = str_take(text, marker.start), rest = str_trim(str_skip(text, marker.end));
        if (marker.kind == MARKER_ASSERTION) {
            error->message = marker.name;
            return;
        }
        if (marker.kind == MARKER_EXCEPTION || (marker.kind == MARKER_BARE_NAME && !lead.len)) {
            error->type = marker.name;
            error->message = within_quotation(lead, rest);
            return;
        }
    }
    RuleSet candidates;
    prefilter_scan(catalogue_line_prefilter(), text, &candidates);
    if (!catalogue_spots_error(text, &candidates, &start))
        start = 0;
    error->message = within_quotation(str_take(text, start), str_skip(text, start));
}

const LoggedError *diagnose_phrase(Arena *arena, Str text)
{
    Buf folded = {0}, plain = {0}, masked = {0};
    text = fold_remnants(fold_characters(str_take(text, MESSAGE_BYTES), &folded), &plain);
    text = arena_str(arena, str_trim(utf8_truncate(text, MESSAGE_BYTES)));
    buf_free(&folded);
    buf_free(&plain);
    if (!text.len)
        return NULL;

    LoggedError *error = ARENA_NEW(arena, LoggedError, 1);
    *error = (LoggedError){.input_line = 1, .count = 1, .process = NO_PROCESS};
    find_wording(text, error);
    fingerprint_error(error, &masked);
    error->masked = buf_finish(&masked, arena);
    Classification classification = catalogue_classify(error);
    error->kind = classification.kind;
    error->confidence = classification.confidence;
    return error;
}
