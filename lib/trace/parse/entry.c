#include "trace/parse/entry.h"

#include "base/regex.h"
#include "trace/identity/fingerprint.h"

ErrorEntry entry_copy(const ErrorEntry *entry)
{
    ErrorEntry copy = *entry;
    LoggedError *error = &copy.error;
    copy.stack = (Stack){0};
    for (size_t i = 0; i < error->frame_count; i++)
        stack_push(&copy.stack, error->frames[i]);
    stack_lend(&copy.stack, error);
    Str *texts[] = {&error->type, &error->message, &error->masked, &error->process.host,
                    &copy.position.test};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_str(&copy.stack.arena, *texts[i]);
    return copy;
}

void entry_identify(ErrorEntry *entry, Buf *scratch)
{
    fingerprint_error(&entry->error, scratch);
    Classification classification = catalogue_classify(&entry->error);
    entry->error.kind = classification.kind;
    entry->error.confidence = classification.confidence;
}

bool entry_says_more(const ErrorEntry *a, const ErrorEntry *b)
{
    bool are_errors = a->evidence != EVIDENCE_WARNING && b->evidence != EVIDENCE_WARNING;
    if (are_errors && a->is_shutdown_noise != b->is_shutdown_noise)
        return b->is_shutdown_noise;
    if (a->evidence != b->evidence)
        return a->evidence > b->evidence;
    return a->error.frame_count && !b->error.frame_count;
}

bool entry_is_death(const ErrorEntry *entry)
{
    Str type = entry->error.type;
    if (entry->evidence < EVIDENCE_LINE)
        return false;
    if (entry->is_assertion || str_contains(type, S("::")))
        return true;
    if (str_ends_with(type, S("ChildFailedError")) ||
        str_ends_with(type, S("ProcessExitedException")))
        return true;
    return !type.len &&
           has_trait(entry, TRAIT_UNSURVIVABLE | TRAIT_KILL | TRAIT_EXIT | TRAIT_EXTERNAL);
}

/* A symptom follows from another process's failure, unless it is about this one's own GPU. */
bool entry_is_secondary(const ErrorEntry *entry)
{
    /* NCCL's errors mostly are, but not those that it met on this rank's own GPU or in its calls.
     */
    STATIC_REGEX own_fault = {"(?i)unhandled cuda error|invalid (?:usage|argument)|Duplicate GPU"};
    return (has_trait(entry, TRAIT_SECONDARY) &&
            !regex_find(&own_fault, entry->error.message, NULL)) ||
           (entry->error.kind->is_symptom && !has_trait(entry, TRAIT_GPU_CALL));
}
