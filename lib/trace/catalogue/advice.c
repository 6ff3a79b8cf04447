/* The advice and the action for a diagnosis: the first of its kind's cases that applies, worded
 * with the facts, and then what holds for the whole kind. */
#include "base/utf8.h"
#include "trace/catalogue/facts.h"
#include "trace/catalogue/tables.h"

#include <inttypes.h>

/* How much of the paste a sentence may quote. */
#define MAX_QUOTED_BYTES 80
#define MAX_QUOTED_NAMES 3

static void add_byte_count(Buf *out, int64_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= KIB && unit + 1 < COUNT_OF(units); unit++)
        amount /= KIB;
    buf_printf(out, "%.4g %s", amount, units[unit]);
}

static void add_quoted(Buf *out, Str text)
{
    utf8_add_printable(out, utf8_truncate(text, MAX_QUOTED_BYTES), false);
    if (text.len > MAX_QUOTED_BYTES)
        buf_add(out, S("…"));
}

static void add_shape(Buf *out, const Fact *fact)
{
    buf_add_char(out, '[');
    for (size_t i = 0; i < fact->count; i++)
        buf_printf(out, "%s%" PRId64, i ? ", " : "", fact->integers[i]);
    buf_add_char(out, ']');
}

static void add_names(Buf *out, const Fact *fact)
{
    for (size_t i = 0; i < MIN(fact->count, MAX_QUOTED_NAMES); i++) {
        buf_add(out, i ? S(", ") : S(""));
        add_quoted(out, fact->strings[i]);
    }
    if (fact->count > MAX_QUOTED_NAMES)
        buf_add(out, S(" and more"));
}

static void add_fact(Buf *out, const Fact *fact)
{
    switch (fact->spec->type) {
    case FACT_INTEGER:
        if (counts_bytes(fact->spec))
            add_byte_count(out, fact->integer);
        else
            buf_printf(out, "%" PRId64, fact->integer);
        break;
    case FACT_BOOLEAN:
        buf_add(out, fact->boolean ? S("true") : S("false"));
        break;
    case FACT_STRING:
        add_quoted(out, fact->string);
        break;
    case FACT_INTEGERS:
        add_shape(out, fact);
        break;
    case FACT_STRINGS:
        add_names(out, fact);
        break;
    }
}

/* Replaces each {key}; other braces are text. False if one of the facts is not known. */
static bool add_sentence(Buf *out, Str wording, const Facts *facts)
{
    STATIC_REGEX placeholder = {"\\{(\\w+)\\}"};
    Match match;
    while (regex_find(&placeholder, wording, &match)) {
        const Fact *fact = facts_get(facts, match.groups[1]);
        if (!fact)
            return false;
        size_t at = (size_t)(match.groups[0].ptr - wording.ptr);
        buf_add(out, str_take(wording, at));
        add_fact(out, fact);
        wording = str_skip(wording, at + match.groups[0].len);
    }
    buf_add(out, wording);
    return true;
}

/* Leaves the case's advice in `out` if it applies. */
static bool try_case(Buf *out, const Case *each, const Facts *facts, Subject *cause)
{
    buf_cut(out, 0);
    if (each->fact.len) {
        const Fact *fact = facts_get(facts, each->fact);
        if (fact)
            add_fact(out, fact);
        if (!str_equal_nocase(buf_str(out), each->value))
            return false;
        buf_cut(out, 0);
    }
    return rule_holds(&each->rule, cause, NULL) && add_sentence(out, each->say, facts);
}

/* Gathers the facts, and returns the advice of the first case that applies, if any. */
static Str explain_cause(Arena *arena, Diagnosis *diagnosis)
{
    Subject cause;
    subject_init(&cause, diagnosis->cause);
    Facts facts = {.arena = arena};
    facts_extract(&facts, diagnosis, &cause);
    facts_infer(&facts);
    diagnosis->facts = arena_copy(arena, facts.items, facts.count * sizeof *facts.items);
    diagnosis->fact_count = facts.count;

    const KindEntry *entry = &catalogue_tables.kinds[diagnosis->kind->number];
    Buf sentence = {0};
    for (size_t i = 0; i < entry->case_count; i++) {
        if (try_case(&sentence, &entry->cases[i], &facts, &cause)) {
            if (entry->cases[i].has_action)
                diagnosis->action = entry->cases[i].action;
            return buf_finish(&sentence, arena);
        }
    }
    buf_free(&sentence);
    return (Str){0};
}

void catalogue_explain(Arena *arena, Diagnosis *diagnosis)
{
    const Kind *kind = diagnosis->kind;
    diagnosis->action = kind->action;
    Str particular = diagnosis->cause ? explain_cause(arena, diagnosis) : (Str){0};

    Str *advice = ARENA_NEW(arena, Str, 1 + kind->advice_count);
    size_t count = 0;
    if (particular.len)
        advice[count++] = particular;
    for (size_t i = 0; i < kind->advice_count; i++)
        advice[count++] = str_from(kind->advice[i]);
    diagnosis->advice = advice;
    diagnosis->advice_count = count;
}
