#include "handlers/request/keep_wish.h"

KeepWish read_keep_wish(Params *params)
{
    bool is_wanted = param_bool(params, "keep", false);
    if (!param_bool(params, "record", true))
        return is_wanted ? KEEP_CONTRADICTED : KEEP_DECLINED;
    return is_wanted ? KEEP_WANTED : param_json(params, "keep") ? KEEP_DECLINED : KEEP_UNSAID;
}

bool should_keep(KeepJobs policy, KeepWish wish)
{
    return (wish == KEEP_WANTED && policy != KEEP_JOBS_NEVER) ||
           (wish == KEEP_UNSAID && policy == KEEP_JOBS_ALL);
}
