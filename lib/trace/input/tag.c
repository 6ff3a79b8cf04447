#include "trace/input/tag.h"

#include "base/regex.h"
#include "trace/scan.h"

enum { LOCAL_RANK = 1, RANK, PID, HOST };

/* A rank within a process group is no global rank, and neither is one along one of several axes. */
/* clang-format off */
STATIC_REGEX labelled = {
    "(?i)(?<![a-z])(?:(?:local[_ ]?rank|default(?=\\d))[ _=:-]{0,2}(\\d+)"
    "|(?:(?<!node_|node |group_|[tdpe]p_|[tdpe]p )rank[ _=:-]{0,2}|(?-i:TP))(\\d+)"
    "|pid[ =:]{1,2}(\\d+)|(?:ip|host(?:name)?)=([\\w.-]+)|(?-i:[DP]P)\\d.*|PG (?!(?:ID 0 PG GUID )?0\\b).*)"};

STATIC_REGEX bare = {
    "^(?:(\\d+)$|\\[\\d+,(\\d+)\\]|\\[?([\\w.-]+)(?:$|:(\\d+)| kernel$| [\\w.@/-]+\\[(\\d+)\\]$))"};
/* clang-format on */

static void offer(int32_t *number, Str digits)
{
    if (*number < 0 && digits.len)
        *number = small_number(digits);
}

void tag_read_labelled(Str tag, Process *process)
{
    if (!has_digit(tag) || str_contains(tag, S(".py:")))
        return;
    Match match;
    for (size_t at = 0; at < tag.len && regex_find_from(&labelled, tag, at, &match);
         at = end_in(tag, match.groups[0])) {
        offer(&process->local_rank, match.groups[LOCAL_RANK]);
        offer(&process->rank, match.groups[RANK]);
        offer(&process->pid, match.groups[PID]);
        process->host = process->host.len ? process->host : match.groups[HOST];
    }
}

void tag_read_bare(Str tag, Process *process)
{
    Match match;
    if (!regex_find(&bare, tag, &match) || str_equal(tag, S("kernel")))
        return;
    offer(&process->task, match.groups[1].len ? match.groups[1] : match.groups[2]);
    offer(&process->pid, match.groups[4].len ? match.groups[4] : match.groups[5]);
    bool is_rank = str_starts_with(match.groups[3], S("rank"));
    process->host = process->host.len || is_rank ? process->host : match.groups[3];
}

int32_t tag_kernels_subject(Str body)
{
    STATIC_REGEX subject = {"(?|\\bpid=(\\d+)|Kill(?:ed)? process (\\d+)|\\[(\\d+)\\]: segfault)"};
    Match match;
    return regex_find(&subject, body, &match) ? small_number(match.groups[1]) : -1;
}
