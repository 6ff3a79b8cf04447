#include "trace/catalogue/circumstances.h"

#include "base/buf.h"

/* A launcher's summary and a few wrappers; further errors repeat what these show. */
#define MAX_WITNESSES 6

static void add_field(Buf *out, Str text, char separator)
{
    buf_add(out, text);
    buf_add_char(out, separator);
}

/* The whole stack, unlike a Subject's: its outer frames are the ones that show the phase. */
static void describe(Buf *out, const LoggedError *error)
{
    add_field(out, error->type, ':');
    add_field(out, error->message, '\n');
    for (size_t i = 0; i < error->frame_count; i++) {
        add_field(out, error->frames[i].file, ':');
        add_field(out, error->frames[i].function, ':');
        add_field(out, error->frames[i].statement, '\n');
    }
}

/* Settles each topic that is still open by the first of its signs that `evidence` holds. */
static void weigh(Str evidence, CircumstanceSet *found)
{
    RuleSet candidates;
    prefilter_scan(&catalogue_tables.sign_prefilter, evidence, &candidates);
    for (size_t i = 0; rule_set_seek(&candidates, &i); i++) {
        const Sign *sign = &catalogue_tables.signs[i];
        if (!(*found & sign->topic) && regex_find(sign->pattern, evidence, NULL))
            *found |= sign->shows;
    }
}

Str catalogue_signs_in(Arena *arena, Str opening)
{
    Buf signs = {0};
    RuleSet candidates;
    Match match;
    prefilter_scan(&catalogue_tables.sign_prefilter, opening, &candidates);
    for (size_t i = 0; rule_set_seek(&candidates, &i); i++)
        if (regex_find(catalogue_tables.signs[i].pattern, opening, &match))
            add_field(&signs, match.groups[0], '\n');
    return buf_finish(&signs, arena);
}

/* The nearest evidence comes first. */
static CircumstanceSet find_circumstances(const Diagnosis *diagnosis)
{
    CircumstanceSet found = 0;
    Buf evidence = {0};
    if (diagnosis->cause)
        describe(&evidence, diagnosis->cause);
    weigh(buf_str(&evidence), &found);

    buf_cut(&evidence, 0);
    for (size_t i = 0, seen = 0; i < diagnosis->error_count && seen < MAX_WITNESSES; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error != diagnosis->cause && error->role != ROLE_WARNING) {
            describe(&evidence, error);
            seen++;
        }
    }
    weigh(buf_str(&evidence), &found);
    buf_free(&evidence);

    weigh(diagnosis->opening, &found);
    return found;
}

bool circumstances_include(Circumstances *circumstances, CircumstanceSet wanted)
{
    if (!wanted)
        return true;
    if (!circumstances->is_known)
        circumstances->found = find_circumstances(circumstances->diagnosis);
    circumstances->is_known = true;
    return wanted & circumstances->found;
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
    RuleSet candidates;
    prefilter_scan(&catalogue_tables.rewording_prefilter, advice, &candidates);
    for (size_t i = 0; rule_set_seek(&candidates, &i); i++) {
        const Rewording *rewording = &catalogue_tables.rewordings[i];
        if (str_contains(advice, rewording->usual) &&
            circumstances_include(circumstances, rewording->when))
            advice = replaced(circumstances->arena, advice, rewording);
    }
    return advice;
}
