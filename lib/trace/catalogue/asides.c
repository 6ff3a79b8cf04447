#include "trace/catalogue/asides.h"

#include "trace/catalogue/tables.h"
#include "trace/scan.h"

/* Both bound the work on a long line: how far an aside may reach on either side of a match, and how
 * many matches are looked at. */
#define REACH 240
#define MOST_MATCHES 8

Str before_boilerplate(Str text)
{
    Match match;
    for (size_t i = 0; i < catalogue_tables.boilerplate.count; i++)
        if (regex_find(catalogue_tables.boilerplate.items[i], text, &match))
            text = str_take(text, start_in(text, match.groups[0]));
    return text;
}

/* The end of a match, from `from` on, that holds all of `words`; or 0. */
static size_t end_of_match_around(Regexes patterns, Str text, size_t from, Str words)
{
    for (size_t i = 0; i < patterns.count; i++) {
        Match match;
        for (size_t at = from; regex_find_from(patterns.items[i], text, at, &match) &&
                               match.groups[0].ptr <= words.ptr;) {
            at = end_in(text, match.groups[0]);
            if (at >= end_in(text, words))
                return at;
        }
    }
    return 0;
}

/* The end of the aside that holds all of `words`, or 0. */
static size_t end_of_aside(Str text, Str words)
{
    size_t start = start_in(text, words), from = start - MIN(start, REACH);
    if (!start && is_upper(char_at(words, 0))) /* an exception's name, as most matches are */
        return 0;
    text = str_take(text, end_in(text, words) + REACH);
    Str rest = str_skip(text, start);
    size_t word_start = start - run_at_end(str_slice(text, from, start), is_visible).len;
    size_t word_end = start + eat_while(&rest, is_visible).len;
    size_t end = word_end < end_in(text, words)
                     ? 0
                     : end_of_match_around(catalogue_tables.word_asides, str_take(text, word_end),
                                           word_start, words);
    return end ? end : end_of_match_around(catalogue_tables.asides, text, from, words);
}

bool find_outside_asides(Regex *regex, Str text, Match *match)
{
    for (size_t i = 0, at = 0; i < MOST_MATCHES && regex_find_from(regex, text, at, match); i++) {
        at = end_of_aside(text, match->groups[0]);
        if (!at)
            return true;
    }
    return false;
}
