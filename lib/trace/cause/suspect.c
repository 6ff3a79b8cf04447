#include "trace/cause/suspect.h"

#include "base/regex.h"
#include "trace/parse/catcher.h"

/* A launcher stops the healthy ranks too, but never for one of these reasons. */
STATIC_REGEX scheduler_reason = {"(?i)preempt|requeue|evict"};

bool breaks_the_gpu(const Suspect *suspect)
{
    return suspect->entry.is_assertion || suspect_has(suspect, TRAIT_HARDWARE);
}

bool is_gpu_fallout(const Suspect *suspect)
{
    return !breaks_the_gpu(suspect) && suspect_has(suspect, TRAIT_GPU_CALL);
}

bool passes_on_gpu_error(const ErrorEntry *entry)
{
    return str_contains(str_take(entry->error.message, MASKED_BYTES), S("unhandled cuda error"));
}

bool blames_a_peer(const Suspect *suspect)
{
    return suspect->entry.error.kind->is_symptom && suspect_has(suspect, TRAIT_DISTRIBUTED);
}

bool is_stall(const Suspect *suspect)
{
    return suspect_has(suspect, TRAIT_STALL);
}

bool is_explained_stop(const Suspect *suspect)
{
    const LoggedError *error = &suspect->entry.error;
    if (suspect_has(suspect, TRAIT_EXTERNAL) && !error->type.len)
        return !suspect_has(suspect, TRAIT_EXIT) ||
               regex_find(&scheduler_reason, error->message, NULL);
    return suspect_has(suspect, TRAIT_HARDWARE) && !suspect_has(suspect, TRAIT_GPU_CALL);
}

bool stalled_before(const Suspect *stall, const Suspect *stop)
{
    const ErrorEntry *a = &stall->entry, *b = &stop->entry;
    if (!stall->kept || (stop->kept && a->file == b->file))
        return suspect_precedes(stall, stop);
    if (a->position.is_dated && b->position.is_dated)
        return timestamp_difference(a->position.at, b->position.at) <= 0;
    return !stop->kept || !b->error.process.host.len;
}

bool is_bare_kill(const Suspect *suspect)
{
    return suspect_has(suspect, TRAIT_KILL) && suspect->entry.error.confidence < CONFIDENCE_HIGH &&
           entry_is_death(&suspect->entry);
}

bool is_caught_aside(const ErrorEntry *entry)
{
    Catcher catcher = catcher_of(&entry->error);
    if (entry->is_uncaught || has_trait(entry, TRAIT_DISTRIBUTED))
        return false;
    return catcher == CATCHER_THREAD || catcher == CATCHER_IMPORT ||
           (catcher == CATCHER_LIBRARY && has_trait(entry, TRAIT_SETUP));
}

bool may_be_a_probe(const ErrorEntry *entry)
{
    return entry->error.kind == KIND(extension_build) && !entry->error.type.len;
}

bool is_scripts_error(const ErrorEntry *entry)
{
    const LoggedError *error = &entry->error;
    bool is_commands =
        has_trait(entry, TRAIT_EVERYDAY) ? !error->type.len : has_trait(entry, TRAIT_SETUP);
    return is_commands && entry->evidence == EVIDENCE_LINE && !entry->is_last_words &&
           !str_contains(error->message, S(".py")) && !str_contains(error->message, S("python"));
}

bool is_remark(const ErrorEntry *entry)
{
    bool is_bare =
        !entry->error.type.len && entry->evidence == EVIDENCE_LINE && !entry->is_last_words;
    return entry->is_shutdown_noise || has_trait(entry, TRAIT_NOTICE) ||
           (is_bare && has_trait(entry, TRAIT_RAISED));
}

bool is_in_play(const Suspect *suspect)
{
    return suspect->priority >= PRIORITY_EXIT && !suspect->beaten_by;
}
