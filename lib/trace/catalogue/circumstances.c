#include "trace/catalogue/circumstances.h"

#include "base/buf.h"

/* A launcher's summary and a few wrappers; further errors repeat what these show. */
#define MAX_WITNESSES 6

static CircumstanceSet only(size_t number)
{
    return (CircumstanceSet)1 << number;
}

/* The whole stack, unlike a Subject's: its outer frames are the ones that show the phase. */
static void describe(Buf *out, const LoggedError *error)
{
    buf_printf(out, STR_FMT ": " STR_FMT "\n", STR_ARG(error->type), STR_ARG(error->message));
    for (const Frame *frame = error->frames; frame < error->frames + error->frame_count; frame++)
        buf_printf(out, STR_FMT ":" STR_FMT ":" STR_FMT "\n", STR_ARG(frame->file),
                   STR_ARG(frame->function), STR_ARG(frame->statement));
}

static void gather_evidence(Circumstances *circumstances)
{
    const Diagnosis *diagnosis = circumstances->diagnosis;
    Buf own = {0}, others = {0};
    if (diagnosis->cause)
        describe(&own, diagnosis->cause);
    for (size_t i = 0, seen = 0; i < diagnosis->error_count && seen < MAX_WITNESSES; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error != diagnosis->cause && error->role != ROLE_WARNING) {
            describe(&others, error);
            seen++;
        }
    }
    circumstances->evidence[0] = buf_finish(&own, circumstances->arena);
    circumstances->evidence[1] = buf_finish(&others, circumstances->arena);
    circumstances->evidence[2] = diagnosis->opening;
}

/* The nearest evidence decides, and within it the member that is listed first. */
static void look_into(Circumstances *circumstances, CircumstanceSet topic)
{
    if (!circumstances->topics)
        gather_evidence(circumstances);
    circumstances->topics |= topic;
    for (size_t i = 0; i < COUNT_OF(circumstances->evidence); i++) {
        Str evidence = circumstances->evidence[i];
        for (size_t j = 0; evidence.len && j < catalogue_tables.circumstance_count; j++) {
            if (topic & only(j) && any_matches(catalogue_tables.circumstances[j].signs, evidence)) {
                circumstances->found |= only(j);
                return;
            }
        }
    }
}

bool circumstances_include(Circumstances *circumstances, CircumstanceSet wanted)
{
    for (size_t i = 0; i < catalogue_tables.circumstance_count; i++)
        if (wanted & only(i) & ~circumstances->topics)
            look_into(circumstances, catalogue_tables.circumstances[i].topic);
    return !wanted || wanted & circumstances->found;
}

static Str replaced(Arena *arena, Str text, const Rewording *rewording)
{
    Buf out = {0};
    for (size_t at; (at = str_find(text, rewording->usual)) != STR_NOT_FOUND;) {
        buf_add(&out, str_take(text, at));
        buf_add(&out, rewording->instead);
        text = str_skip(text, at + rewording->usual.len);
    }
    buf_add(&out, text);
    return buf_finish(&out, arena);
}

Str circumstances_reword(Circumstances *circumstances, Str advice)
{
    for (size_t i = 0; i < catalogue_tables.rewording_count; i++) {
        const Rewording *rewording = &catalogue_tables.rewordings[i];
        if (str_contains(advice, rewording->usual) &&
            circumstances_include(circumstances, rewording->when))
            advice = replaced(circumstances->arena, advice, rewording);
    }
    return advice;
}
