/* The advice and the action for a diagnosis: the first of its kind's cases that applies, worded
 * with the facts, and then what holds for the whole kind in these circumstances. */
#include "base/utf8.h"
#include "trace/catalogue/circumstances.h"
#include "trace/catalogue/facts.h"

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

/* What the choice of advice goes by. */
typedef struct {
    Subject cause;
    Facts facts;
    Circumstances circumstances;
} Findings;

static bool has_value(const Facts *facts, Str key, Str value)
{
    const Fact *fact = facts_get(facts, key);
    Buf written = {0};
    if (fact)
        add_fact(&written, fact);
    bool is_equal = str_equal_nocase(buf_str(&written), value);
    buf_free(&written);
    return is_equal;
}

/* The first case that applies, with its advice in `out`; or NULL. */
static const Case *choose_case(Buf *out, const KindEntry *entry, Findings *findings)
{
    for (size_t i = 0; i < entry->case_count; i++) {
        const Case *each = &entry->cases[i];
        buf_cut(out, 0);
        if ((!each->fact.len || has_value(&findings->facts, each->fact, each->value)) &&
            rule_holds(&each->rule, &findings->cause, NULL) &&
            circumstances_include(&findings->circumstances, each->when) &&
            add_sentence(out, circumstances_reword(&findings->circumstances, each->say),
                         &findings->facts))
            return each;
    }
    return NULL;
}

static Variant choose_variant(const KindEntry *entry, Circumstances *circumstances)
{
    for (size_t i = 0; i < entry->variant_count; i++)
        if (circumstances_include(circumstances, entry->variants[i].when))
            return entry->variants[i];
    return (Variant){0, entry->kind.advice, entry->kind.advice_count};
}

void catalogue_explain(Arena *arena, Diagnosis *diagnosis)
{
    const KindEntry *entry = &catalogue_tables.kinds[diagnosis->kind->number];
    Findings findings = {.facts = {arena}, .circumstances = {arena, diagnosis}};
    Buf sentence = {0};
    const Case *chosen = NULL;
    if (diagnosis->cause) {
        Facts *facts = &findings.facts;
        subject_init(&findings.cause, diagnosis->cause);
        facts_extract(facts, diagnosis, &findings.cause);
        facts_infer(facts);
        diagnosis->facts = arena_copy(arena, facts->items, facts->count * sizeof *facts->items);
        diagnosis->fact_count = facts->count;
        chosen = choose_case(&sentence, entry, &findings);
    }
    diagnosis->action = chosen && chosen->has_action ? chosen->action : entry->kind.action;

    Variant general = {0};
    if (diagnosis->outcome != OUTCOME_SUCCEEDED && !(chosen && chosen->is_alone))
        general = choose_variant(entry, &findings.circumstances);
    Str *advice = ARENA_NEW(arena, Str, 1 + general.advice_count);
    size_t count = 0;
    if (chosen)
        advice[count++] = arena_str(arena, buf_str(&sentence));
    for (size_t i = 0; i < general.advice_count; i++)
        advice[count++] =
            circumstances_reword(&findings.circumstances, str_from(general.advice[i]));
    diagnosis->advice = advice;
    diagnosis->advice_count = count;
    buf_free(&sentence);
}
