/* From a pattern's named groups to typed facts. A value that does not parse gives no fact. */
#include "trace/catalogue/facts.h"

#include "base/utf8.h"
#include "trace/catalogue/tables.h"
#include "trace/job/scheduler.h"

#include <assert.h>

#define MAX_STRING_BYTES 200
#define MAX_LIST_ITEMS 16
#define MAX_OTHER_ERRORS 8
#define MAX_BYTE_COUNT 0x1p62

const Fact *facts_get(const Facts *facts, Str key)
{
    for (size_t i = 0; i < facts->count; i++)
        if (str_equal(str_from(facts->items[i].spec->key), key))
            return &facts->items[i];
    return NULL;
}

static bool is_wanted(const Facts *facts, const FactSpec *spec)
{
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].spec == spec)
            return false;
    return facts->count < MAX_FACTS;
}

static const FactSpec *spec_of(Str key, FactType type)
{
    const FactSpec *spec = catalogue_tables.fact_specs;
    const FactSpec *last = spec + catalogue_tables.fact_spec_count - 1;
    while (spec < last && (spec->key[0] != key.ptr[0] || !str_equal(str_from(spec->key), key)))
        spec++;
    assert(str_equal(str_from(spec->key), key) && spec->type == type);
    return spec;
}

/* A subject may have been cut inside a character, so the text is cleaned again. */
static Str kept_string(Arena *arena, Str text)
{
    return arena_str(arena, utf8_truncate(utf8_cleaned(arena, text), MAX_STRING_BYTES));
}

void facts_add_integer(Facts *facts, Str key, int64_t value)
{
    const FactSpec *spec = spec_of(key, FACT_INTEGER);
    if (is_wanted(facts, spec))
        facts->items[facts->count++] = (Fact){spec, .integer = value};
}

void facts_add_string(Facts *facts, Str key, Str value)
{
    const FactSpec *spec = spec_of(key, FACT_STRING);
    if (is_wanted(facts, spec))
        facts->items[facts->count++] = (Fact){spec, .string = kept_string(facts->arena, value)};
}

/* "20.00 MiB", "1.5GB", "512 bytes" or "512". Allocators write GB and mean GiB. */
static bool parse_bytes(Str text, int64_t *bytes)
{
    size_t digits = 0;
    while (digits < text.len && (is_digit(text.ptr[digits]) || text.ptr[digits] == '.'))
        digits++;
    double amount;
    if (!str_to_double(str_take(text, digits), &amount))
        return false;
    Str unit = str_trim(str_skip(text, digits));
    size_t prefix = unit.len ? str_find_char(S("kmgtpe"), to_lower(unit.ptr[0])) : STR_NOT_FOUND;
    if (prefix != STR_NOT_FOUND)
        amount *= (double)(KIB << 10 * prefix);
    if (amount > MAX_BYTE_COUNT)
        return false;
    *bytes = (int64_t)(amount + 0.5);
    return true;
}

/* "3, 224, 224", "64x10" or "64 3 7 7". A scalar's shape is empty. */
static bool parse_integers(Arena *arena, Str text, Fact *fact)
{
    STATIC_REGEX number = {"-?\\d+"};
    int64_t values[MAX_LIST_ITEMS];
    Match match;
    while (regex_find(&number, text, &match)) {
        if (fact->count == MAX_LIST_ITEMS || !str_to_int(match.groups[0], &values[fact->count++]))
            return false;
        text = str_skip(text, (size_t)(match.groups[0].ptr - text.ptr) + match.groups[0].len);
    }
    fact->integers = arena_copy(arena, values, fact->count * sizeof *values);
    return true;
}

/* The first few of a list of names, between commas or spaces, and quoted or not. */
static bool parse_strings(Arena *arena, Str text, Fact *fact)
{
    STATIC_REGEX name = {"[^\\s,'\"]*[^\\s,'\".]"};
    Str *values = ARENA_NEW(arena, Str, MAX_LIST_ITEMS);
    Match match;
    while (fact->count < MAX_LIST_ITEMS && regex_find(&name, text, &match)) {
        values[fact->count++] = kept_string(arena, match.groups[0]);
        text = str_skip(text, (size_t)(match.groups[0].ptr - text.ptr) + match.groups[0].len);
    }
    fact->strings = values;
    return fact->count > 0;
}

static bool parse_value(Arena *arena, Str text, Fact *fact)
{
    switch (fact->spec->type) {
    case FACT_INTEGER:
        return counts_bytes(fact->spec) ? parse_bytes(text, &fact->integer)
                                        : str_to_int(text, &fact->integer);
    case FACT_BOOLEAN:
        fact->boolean = true;
        return true;
    case FACT_STRING:
        fact->string = kept_string(arena, text);
        return text.len > 0;
    case FACT_INTEGERS:
        return parse_integers(arena, text, fact);
    case FACT_STRINGS:
        return parse_strings(arena, text, fact);
    }
    return false;
}

static bool could_add(const Facts *facts, const Extractor *extractor)
{
    for (size_t i = 0; i < extractor->capture_count; i++)
        if (is_wanted(facts, fact_spec_at(extractor->captures[i].fact)))
            return true;
    return false;
}

static void extract(Facts *facts, Extractors extractors, Subject *subject)
{
    for (size_t i = 0; i < extractors.count; i++) {
        const Extractor *extractor = &extractors.items[i];
        Match match;
        if (!could_add(facts, extractor) || !rule_holds(&extractor->rule, subject, &match))
            continue;
        for (size_t j = 0; j < extractor->capture_count; j++) {
            Str text = match.groups[extractor->captures[j].group];
            Fact fact = {fact_spec_at(extractor->captures[j].fact)};
            if (text.ptr && is_wanted(facts, fact.spec) && parse_value(facts->arena, text, &fact))
                facts->items[facts->count++] = fact;
        }
    }
}

/* A launcher's report lists the victims' exits too. */
static void add_culprits(Facts *facts, const Culprit *culprit)
{
    if (culprit->rank >= 0)
        facts_add_integer(facts, S("rank"), culprit->rank);
    if (culprit->exit_code != EXIT_CODE_UNKNOWN)
        facts_add_integer(facts, S("exit_code"), culprit->exit_code);
}

/* Drops what was read about a rank or its end from `first` on: it may be any rank's. */
static void drop_process_facts(Facts *facts, size_t first)
{
    static const char *const KEYS[] = {"rank", "exit_code", "signal", "signal_number"};
    size_t kept = first;
    for (size_t i = first; i < facts->count; i++)
        if (str_index_in(str_from(facts->items[i].spec->key), KEYS, COUNT_OF(KEYS)) < 0)
            facts->items[kept++] = facts->items[i];
    facts->count = kept;
}

void facts_extract(Facts *facts, const Diagnosis *diagnosis, Subject *cause)
{
    const Culprit *culprit = diagnosis->culprit;
    if (culprit)
        add_culprits(facts, culprit);
    size_t culprits_facts = facts->count;
    extract(facts, catalogue_tables.kinds[diagnosis->kind->number].extractors, cause);
    if (cause->error->process.rank >= 0)
        facts_add_integer(facts, S("rank"), cause->error->process.rank);
    extract(facts, catalogue_tables.common_extractors, cause);
    bool is_culprits_own = culprit && culprit->exit_code == EXIT_CODE_UNKNOWN &&
                           culprit->rank == cause->error->process.rank;
    culprits_facts = is_culprits_own ? facts->count : culprits_facts;

    for (size_t i = 0; i < MIN(diagnosis->error_count, MAX_OTHER_ERRORS); i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error == cause->error || error->role == ROLE_WARNING)
            continue;
        Subject other;
        subject_init(&other, error);
        extract(facts, catalogue_tables.common_extractors, &other);
    }
    if (culprit)
        drop_process_facts(facts, culprits_facts);
}
