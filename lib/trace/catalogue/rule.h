/* A rule, and an error laid out as the text that rules read. */
#pragma once

#include "base/regex.h"
#include "trace/diagnosis.h"

/* Each part may be NULL, and then asks nothing. */
typedef struct {
    Regex *text;   /* must match the subject's text */
    Regex *frame;  /* must match its frames */
    Regex *unless; /* must not match its text */
} Rule;

typedef struct {
    Regex *const *items;
    size_t count;
} Regexes;

/* Points into itself, so it must not be copied. */
typedef struct {
    const LoggedError *error;
    Str text;   /* "Type: message", with each run of white space as one space, and no boilerplate */
    Str frames; /* a line "file:function:statement" each, innermost first; made on demand */
    char text_room[2 * KIB + 256];
    char frames_room[4 * KIB];
} Subject;

void subject_init(Subject *subject, const LoggedError *error);

/* `match`, which may be NULL, gets the match in the text, or in the frames if the rule asks nothing
 * of the text. */
bool rule_holds(const Rule *rule, Subject *subject, Match *match);

bool any_matches(Regexes regexes, Str text);
