#include "trace/diagnosis.h"

const char *role_name(Role role)
{
    static const char *const NAMES[] = {"cause", "wrapper", "symptom", "warning"};
    return NAMES[role];
}

const char *fate_name(Fate fate)
{
    static const char *const NAMES[] = {"fatal", "survived", "earlier_run"};
    return NAMES[fate];
}

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[] = {"unknown", "succeeded", "failed", "stopped"};
    return NAMES[outcome];
}

const char *rank_state_name(RankState state)
{
    static const char *const NAMES[] = {"culprit", "failed",   "waited",
                                        "stopped", "finished", "unknown"};
    return NAMES[state];
}
