#include "trace/cause/priority.h"

#include "base/regex.h"
#include "trace/cause/chains.h"
#include "trace/parse/message.h"

/* clang-format off */
/* clang-format off */
STATIC_REGEX secondary_words = {
    "(?i)connection (?:reset|closed|refused|aborted)|closed by (?:remote )?peer|broken pipe|socket timeout"
    "|remote process exit|communicator was aborted|^error (?:building|compiling) "
    "|build stopped|failed (?:building|to build)|subprocess-exited|errored out with|failed with exit"};
STATIC_REGEX abort_words = {"^(?:Fatal Python error: )?Abort|^terminate called|SIGABRT|[Ss]ignal:? (?:6|Abort)|^[^\\n]{0,40}: Aborted"
                            "|exitcode ?: -6\\b|return code = -6\\b"};
/* clang-format on */

/* It says only whose log to read. */
STATIC_REGEX referral = {"(?i)check rank \\d+ logs"};

Priority priority_of(const Suspect *suspect)
{
    const ErrorEntry *entry = &suspect->entry;
    const LoggedError *error = &entry->error;
    Str message = str_take(error->message, MASKED_BYTES);
    if (entry->evidence == EVIDENCE_WARNING || error->fate != FATE_FATAL)
        return PRIORITY_NONE;
    if (is_remark(entry))
        return PRIORITY_NOISE;
    if (entry->evidence == EVIDENCE_PROSE)
        return PRIORITY_QUOTED;
    if (is_explained_stop(suspect))
        return has_trait(entry, TRAIT_HARDWARE) ? PRIORITY_PROVEN : PRIORITY_STATED;
    if (has_trait(entry, TRAIT_EXIT) || is_control_flow(entry) ||
        regex_find(&referral, message, NULL) ||
        (!message.len && !has_trait(entry, TRAIT_KILL) && str_contains(error->type, S("::"))) ||
        (has_trait(entry, TRAIT_ABORT) && regex_find(&abort_words, message, NULL)))
        return PRIORITY_EXIT;
    if (entry_is_secondary(entry) || (!message.len && HAS_TYPE(entry, "EOFError")) ||
        HAS_TYPE(entry, "CalledProcessError") ||
        regex_find(&secondary_words, str_take(error->masked, error->headline_len), NULL))
        return PRIORITY_SECONDARY;
    /* A traceback of the job's that says what went wrong comes before any of these. */
    if (entry->position.is_kernels || entry->is_last_words || passes_on_gpu_error(entry))
        return PRIORITY_STATED;
    if (entry->evidence == EVIDENCE_RUNTIME)
        return message_is_report(error->type) ? PRIORITY_STATED : PRIORITY_PROVEN;
    if (has_trait(entry, TRAIT_UNSURVIVABLE) && suspect->kept &&
        !str_contains(message, S("exitcode")))
        return PRIORITY_PROVEN;
    return has_trait(entry, TRAIT_UNRECOGNISED) ? PRIORITY_SECONDARY : PRIORITY_STATED;
}
