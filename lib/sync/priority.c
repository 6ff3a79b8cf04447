#include "sync/priority.h"

#include "base/regex.h"

#define MAX_TITLE_BYTES 512

bool title_suggests_error(Str title)
{
    STATIC_REGEX trouble = {
        "(?i)error|exception|assert|fail|crash|segfault|traceback|out of memory|"
        "mismatch|invalid|illegal|expected|cannot|can.{0,3}t\\b|unable|"
        "\\b(?:oom|nan|fault|hangs?|stuck|killed|not|no)\\b"};
    return regex_find(&trouble, str_take(title, MAX_TITLE_BYTES), NULL);
}

CrawlPriority priority_of_new(bool has_error, bool is_solved)
{
    if (has_error)
        return is_solved ? PRIORITY_SOLVED_ERROR : PRIORITY_ERROR;
    return is_solved ? PRIORITY_SOLVED : PRIORITY_OTHER;
}
