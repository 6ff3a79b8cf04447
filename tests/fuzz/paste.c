/* Any bytes are a paste. Where they were cut changes nothing, and what comes out is clean text. */
#include "fuzz.h"

#include "trace/analyser.h"
#include "trace/phrase.h"

#define MAX_MESSAGE_BYTES (2000 * 4)

static void check_failure(const LoggedError *error)
{
    assert(utf8_is_clean(error->type) && utf8_is_clean(error->masked));
    assert(utf8_is_clean(error->message) && error->message.len <= MAX_MESSAGE_BYTES);
    assert(error->kind && error->count);
}

void fuzz(Arena *arena, Str input)
{
    const Diagnosis *whole = diagnose(arena, input);
    for (size_t i = 0; i < whole->error_count; i++)
        check_failure(&whole->errors[i]);
    for (size_t i = 0; i < whole->advice_count; i++)
        assert(whole->advice[i].len);

    Analyser *analyser = analyser_new();
    analyser_feed(analyser, str_take(input, cut_point(input)));
    analyser_feed(analyser, str_skip(input, cut_point(input)));
    const Diagnosis *in_two = analyser_finish(analyser, &NO_JOB_OPTIONS, arena);
    analyser_free(analyser);
    assert(in_two->kind == whole->kind && in_two->error_count == whole->error_count);
    assert(!whole->cause ||
           (in_two->cause && in_two->cause->fingerprint == whole->cause->fingerprint));

    const LoggedError *phrase = diagnose_phrase(arena, str_take(input, 300));
    assert(!phrase || utf8_is_clean(phrase->message));
}
