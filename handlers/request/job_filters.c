#include "handlers/request/job_filters.h"

#include "handlers/request/filters.h"
#include "handlers/request/labels.h"

#define MAX_VALUE_BYTES 256

/* False if it is not set. */
static bool read_hash(Params *params, const char *name, uint64_t *hash)
{
    Str text = param_text(params, name, MAX_VALUE_BYTES);
    uint32_t high = 0, low = 0;
    if (!text.len)
        return false;
    if (!str_eat_hex(&text, 8, &high) || !str_eat_hex(&text, 8, &low) || text.len)
        params_reject(params, name, S("16 hexadecimal digits, as /classify gives them"));
    *hash = (uint64_t)high << 32 | low;
    return true;
}

static Str read_name(Params *params, const char *name, const char *const *choices, size_t count)
{
    int choice = param_choice(params, name, choices, count, -1);
    return str_from(choice < 0 ? NULL : choices[choice]);
}

JobFilter read_job_filter(Params *params)
{
    static const char *const outcomes[] = {"failed", "stopped", "succeeded", "unknown"};
    const Kind *kind = read_kind(params);
    JobFilter filter = {.kind = str_from(kind ? kind->id : NULL)};
    filter.action = read_name(params, "action", action_names, ACTION_COUNT);
    filter.outcome = read_name(params, "outcome", outcomes, COUNT_OF(outcomes));
    filter.has_error_key = read_hash(params, "error_key", &filter.error_key);
    filter.has_fingerprint = read_hash(params, "fingerprint", &filter.fingerprint);
    filter.host = param_text(params, "host", MAX_VALUE_BYTES);
    filter.job_id = param_text(params, "job_id", MAX_VALUE_BYTES);
    Labels given = {0};
    read_labels(params, &given);
    for (size_t i = 0; i < given.count; i++) /* which passes over the empty ones */
        labels_add(&filter.labels, given.items[i]);
    Period period = read_stored_period(params);
    filter.since = period.since;
    filter.until = period.until;
    return filter;
}
