#include "trace/input/record.h"

#include "base/map.h"
#include "base/regex.h"
#include "trace/scan.h"

enum { LOCAL_RANK = 1, RANK, PID, HOST, TIME, TRANSPORT, LEVEL_NAME, VALUE };

/* The names that loggers, collectors and journald give these fields. */
/* clang-format off */
STATIC_REGEX field = {
    "(?i)(?<!\\\\)\"(?:(local_?rank)|((?:global_?|world_?)?rank)|(_?pid|process(?:_?id)?)"
        "|(_?host(?:_?name)?|node(?:_?name)?)|(ts|@?time(?:stamp)?|asctime|created|__realtime_timestamp)|(_transport)|(level(?:name)?|severity))\""
    "\\s*+:\\s*+(?|\"([^\"\\\\]{1,200})\"|([\\d.]+))"};
/* clang-format on */

Prefix record_prefix(Str line)
{
    Prefix prefix = prefix_read(line);
    Process own = NO_PROCESS;
    Match match;
    for (size_t at = 0; regex_find_from(&field, line, at, &match);
         at = end_in(line, match.groups[0])) {
        Str value = match.groups[VALUE];
        if (match.groups[LOCAL_RANK].len)
            own.local_rank = small_number(value);
        else if (match.groups[RANK].len)
            own.rank = small_number(value);
        else if (match.groups[PID].len)
            own.pid = small_number(value);
        else if (match.groups[HOST].len && small_number(value) < 0)
            own.host = value;
        else if (match.groups[TIME].len)
            prefix.time = value;
        else if (match.groups[LEVEL_NAME].len)
            prefix.record_level =
                is_one_of(to_lower(value.ptr[0]), "ecf") ? LEVEL_ERROR : LEVEL_INFO;
        else if (match.groups[TRANSPORT].len)
            prefix.is_kernels = str_equal(value, S("kernel"));
    }
    prefix.process = process_merge(prefix.process, own);
    prefix.is_in_record = process_is_known(prefix.process) || prefix.writer;
    if (process_is_known(own))
        prefix.writer = hash_str(
            own.host, hash_pair(hash_pair(prefix.writer, (uint64_t)own.rank), (uint64_t)own.pid));
    return prefix;
}
