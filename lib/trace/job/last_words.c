#include "trace/job/last_words.h"

#include "base/alloc.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "trace/parse/context.h"

/* A complaint may be followed by a hint or by the values at fault. */
#define LINES_AFTER 3

#define GIVING_UP \
    "abort|exiting|stopping|giving up|terminating|quitting|bailing|refusing|cannot continue"

STATIC_REGEX giving_up = {"(?i)\\b(?:" GIVING_UP ")"};
STATIC_REGEX complaint = {
    "(?i)\\b(?:" GIVING_UP
    "|nan\\b|inf\\b|non-?finite|diverg|fatal|error\\b|fail|invalid|missing|cannot|can't|could not"
    "|not found|no such|does not|is empty|unsupported|mismatch|must\\b|out of memory|corrupt)"};

Str last_words_of(Str body)
{
    return str_trim(utf8_truncate(body, LAST_WORDS_BYTES));
}

void last_words_note(LastWords **words, uint64_t line, Str body, bool is_complaint,
                     bool is_progress)
{
    if (is_complaint && !(last_words_text(*words).len && is_scripts_line(body))) {
        body = last_words_of(body);
        *words = *words ? *words : xmalloc(sizeof **words);
        **words = (LastWords){line, 0, body.len};
        memcpy((*words)->text, body.ptr, body.len);
    } else if (*words) {
        (*words)->lines_since += is_progress ? LINES_AFTER + 1 : 1;
        (*words)->lines_since = MIN((*words)->lines_since, LINES_AFTER + 1);
    }
}

Str last_words_text(const LastWords *words)
{
    return words && words->lines_since <= LINES_AFTER ? (Str){words->text, words->len} : (Str){0};
}

bool last_words_complain(Str words)
{
    return regex_find(&complaint, words, NULL);
}

bool last_words_give_up(Str words)
{
    return regex_find(&giving_up, words, NULL);
}
