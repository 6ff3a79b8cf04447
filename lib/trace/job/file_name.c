#include "trace/job/file_name.h"

#include "base/regex.h"
#include "trace/scan.h"

/* clang-format off */
STATIC_REGEX log_dir = {"^(.*?)(?:^|/)attempt_(\\d+)/(\\d+)/[^/]+$"};
STATIC_REGEX attempt = {"(?i)(?<![a-z])(?:attempt|cycle|restart)[_-]?(\\d+)"};

/* The last in the path. Open MPI writes 1/rank.3/stderr. */
STATIC_REGEX rank = {"(?i)^.*(?<![a-z])(?:(local[_-]?)|(?<!local[_-]|node[_-]|lora[_-]))rank[_.=-]?(\\d+)(?![a-z\\d])"};

STATIC_REGEX kernel_log = {"(?i)(?<![a-z])(?:dmesg|syslog|kern(?:el)?|kmsg|journal(?:ctl)?|messages)(?![a-z])[^/]*$"};

/* A name that only a machine would have, as a folder or as the start or end of a file's name. */
STATIC_REGEX host = {
    "(?i)(?:^|/|(?<=[a-z\\d])[_.](?=[^_/]+$))"
    "((?:(?:[a-z\\d]+-)*(?:node|host|dgx|hgx|nid|compute|server|srv|cn)-?\\d+|(?:[a-z\\d]+-)*gpu(?:-\\d|\\d\\d)\\d*"
        "|ip(?:-\\d+){4})(?:-\\d+)*)(?=[/._]|-[a-z]|$)"};

/* Any name with a number in it will do beside a kernel log, since each machine has one. */
STATIC_REGEX beside_kernel_log = {
    "(?i)(?:^|/)(?|([a-z][a-z.-]*+\\d[a-z\\d.-]*?)[/._-](?:var/log/)?(?:dmesg|syslog|kern|kmsg|journal|messages)[^/]*"
    "|(?:dmesg|syslog|kern(?:el)?)[._-]([a-z][a-z-]*+\\d[a-z\\d-]*+)(?:\\.\\w+)*)$"};
/* clang-format on */

FileName file_name_read(Str path)
{
    FileName name = {NO_PROCESS};
    Match match;
    if (!path.len)
        return name;
    if (regex_find(&log_dir, path, &match)) {
        name.launcher = match.groups[1];
        name.process.local_rank = small_number(match.groups[3]);
    } else if (regex_find(&rank, path, &match)) {
        *(match.groups[1].len ? &name.process.local_rank : &name.process.rank) =
            small_number(match.groups[2]);
        name.launcher = str_take(path, str_find_last_char(path, '/') + 1);
    }
    if (regex_find(&attempt, path, &match))
        name.attempt = (uint32_t)small_number(match.groups[1]) + 1;
    name.is_kernel_log = regex_find(&kernel_log, path, NULL);
    if (regex_find(&beside_kernel_log, path, &match) || regex_find(&host, path, &match))
        name.process.host = match.groups[1];
    return name;
}
