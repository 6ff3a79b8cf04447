#include "trace/job/scheduler.h"

#include "trace/scan.h"

#include <signal.h>

/* Slurm's word comes first. */
static const char *const WORDS[][3] = {
    [JOB_STATE_COMPLETED] = {"COMPLETED", "Succeeded"},
    [JOB_STATE_FAILED] = {"FAILED", "Error"},
    [JOB_STATE_CANCELLED] = {"CANCELLED", "Canceled"},
    [JOB_STATE_PREEMPTED] = {"PREEMPTED", "Evicted", "REQUEUED"},
    [JOB_STATE_TIMEOUT] = {"TIMEOUT", "DEADLINE", "DeadlineExceeded"},
    [JOB_STATE_OUT_OF_MEMORY] = {"OUT_OF_MEMORY", "OOMKilled"},
    [JOB_STATE_NODE_FAIL] = {"NODE_FAIL", "BOOT_FAIL", "NodeLost"},
};

JobState job_state_from(Str word)
{
    word = str_trim(word);
    word = eat_while(&word, is_word_char);
    for (size_t state = 0; state < COUNT_OF(WORDS); state++)
        for (size_t i = 0; i < COUNT_OF(WORDS[0]) && WORDS[state][i]; i++)
            if (str_equal_nocase(word, str_from(WORDS[state][i])))
                return (JobState)state;
    return JOB_STATE_UNKNOWN;
}

const char *job_state_name(JobState state)
{
    return WORDS[state][0];
}

int signal_of_exit_code(int32_t exit_code)
{
    int64_t number = exit_code < 0 ? -(int64_t)exit_code : (int64_t)exit_code - SHELL_SIGNAL_BASE;
    return number > 0 && number <= SIGSYS ? (int)number : 0;
}

int signal_from(Str text)
{
    bool is_name = str_eat(&text, S("SIG"));
    for (int number = 1; number <= SIGSYS; number++)
        if (str_starts_with(text, str_from(is_name ? sigabbrev_np(number) : sigdescr_np(number))))
            return number;
    return 0;
}
