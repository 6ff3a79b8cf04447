/* Looking things up in the catalogue. */
#include "trace/catalogue/tables.h"

#include <assert.h>

size_t kind_count(void)
{
    return catalogue_tables.kind_count;
}

const Kind *kind_at(size_t number)
{
    assert(number < kind_count());
    return &catalogue_tables.kinds[number].kind;
}

/* The first letter rules out most ids without measuring them. */
static bool is_id(Str wanted, const char *id)
{
    return wanted.len && wanted.ptr[0] == id[0] && str_equal(wanted, str_from(id));
}

const Kind *kind_find(Str id)
{
    for (size_t i = 0; i < kind_count(); i++)
        if (is_id(id, kind_at(i)->id))
            return kind_at(i);
    return NULL;
}

size_t fix_count(void)
{
    return catalogue_tables.fix_count;
}

const Fix *fix_at(size_t number)
{
    assert(number < fix_count());
    return &catalogue_tables.fixes[number].fix;
}

const Fix *fix_find(Str id)
{
    for (size_t i = 0; i < fix_count(); i++)
        if (is_id(id, fix_at(i)->id))
            return fix_at(i);
    return NULL;
}

size_t fact_spec_count(void)
{
    return catalogue_tables.fact_spec_count;
}

const FactSpec *fact_spec_at(size_t number)
{
    assert(number < fact_spec_count());
    return &catalogue_tables.fact_specs[number];
}

const char *confidence_name(Confidence confidence)
{
    static const char *const names[] = {
        [CONFIDENCE_LOW] = "low",
        [CONFIDENCE_MEDIUM] = "medium",
        [CONFIDENCE_HIGH] = "high",
    };
    return names[confidence];
}

const char *const action_names[ACTION_COUNT] = {
    [ACTION_UNKNOWN] = "unknown",
    [ACTION_FIX_CODE] = "fix_code",
    [ACTION_FIX_ENVIRONMENT] = "fix_environment",
    [ACTION_CHECK_NODE] = "check_node",
    [ACTION_RETRY] = "retry",
};

const char *action_name(Action action)
{
    return action_names[action];
}

bool action_find(Str name, Action *action)
{
    int found = str_index_in(name, action_names, ACTION_COUNT);
    *action = found < 0 ? ACTION_UNKNOWN : (Action)found;
    return found >= 0;
}
