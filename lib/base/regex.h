/* PCRE2 with JIT, for patterns that we wrote and text that we did not.
 *
 * Patterns match bytes, and are compiled on first use, once for all threads:
 *
 *     STATIC_REGEX frame = {"File \"([^\"]+)\", line (\\d+)"};
 *     Match match;
 *     if (regex_find(&frame, line, &match)) use(match.groups[1]);
 *
 * A pattern that does not compile is our mistake, and stops the process. A search that backtracks
 * past a fixed budget counts as no match. The budget is per starting point: bound the subject. */
#pragma once

#include "base/str.h"

#define REGEX_MAX_GROUPS 16

typedef struct {
    const char *pattern;
    void *_Atomic compiled; /* lives as long as the process */
} Regex;

typedef struct {
    Str groups[REGEX_MAX_GROUPS]; /* 0 is the whole match; one that took no part has a NULL ptr */
} Match;

/* Declares a pattern, or an array of them, where regex_prepare_all will find it. */
#define STATIC_REGEX __attribute__((section("static_regexes"), used)) static Regex

/* Compiles every STATIC_REGEX of the program now, so that no request pays for it. */
void regex_prepare_all(void);

/* `match` may be NULL. */
bool regex_find(Regex *regex, Str subject, Match *match);

/* As regex_find, from `offset` on; lookbehind and \b still see what stands before it. */
bool regex_find_from(Regex *regex, Str subject, size_t offset, Match *match);

/* What (?<name>...) captured; empty if the pattern has no such group. */
Str regex_named(Regex *regex, const Match *match, const char *name);
