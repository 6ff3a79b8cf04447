#include "handlers/request/filters.h"

#define MAX_NAME_BYTES 255

Str read_source(Params *params)
{
    return param_text(params, "source", MAX_NAME_BYTES);
}

const Kind *read_kind(Params *params)
{
    Str id = param_text(params, "kind", MAX_NAME_BYTES);
    const Kind *kind = id.len ? kind_find(id) : NULL;
    if (id.len && !kind)
        params_reject(params, "kind", S("one of the kinds that /kinds lists"));
    return kind;
}

static const char *read_family(Params *params)
{
    Str name = param_text(params, "family", MAX_NAME_BYTES);
    if (!name.len)
        return NULL;
    for (size_t i = 0; i < kind_count(); i++)
        if (str_equal(name, str_from(kind_at(i)->family)))
            return kind_at(i)->family;
    params_reject(params, "family", S("one of the families that /kinds lists"));
    return NULL;
}

static unsigned read_resolutions(Params *params)
{
    static const char *const names[] = {"accepted", "confirmed",  "fixed",
                                        "answered", "unresolved", "resolved"};
    static const unsigned sets[] = {1U << RESOLUTION_ACCEPTED,   1U << RESOLUTION_CONFIRMED,
                                    1U << RESOLUTION_FIXED,      1U << RESOLUTION_ANSWERED,
                                    1U << RESOLUTION_UNRESOLVED, SOLVED_RESOLUTIONS};
    int choice = param_choice(params, "resolution", names, COUNT_OF(names), -1);
    return choice < 0 ? ALL_THREADS.resolutions : sets[choice];
}

ThreadFilter read_thread_filter(Params *params)
{
    ThreadFilter filter = ALL_THREADS;
    filter.kind = read_kind(params);
    filter.family = read_family(params);
    filter.source = read_source(params);
    filter.resolutions = read_resolutions(params);
    if (param_text(params, "cuda", MAX_NAME_BYTES).len)
        filter.gpu = param_bool(params, "cuda", true) ? GPU_ONLY : GPU_EXCLUDED;
    Period period = param_period(params);
    filter.since = period.since;
    filter.until = period.until;
    return filter;
}

Period read_stored_period(Params *params)
{
    Period period = param_period(params);
    return (Period){period.since == ALL_TIME.since ? INSTANT_UNKNOWN : MAX(period.since, 1),
                    period.until == ALL_TIME.until ? INSTANT_UNKNOWN : MAX(period.until, 1)};
}

const char *const interval_names[] = {
    [INTERVAL_DAY] = "day", [INTERVAL_WEEK] = "week", [INTERVAL_MONTH] = "month"};

Interval read_interval(Params *params)
{
    return (Interval)param_choice(params, "interval", interval_names, COUNT_OF(interval_names),
                                  INTERVAL_NONE);
}

Str next_group_name(Str *list)
{
    return str_trim(str_cut(list, ','));
}
