/* Was a thread solved, by which post, and by what in it? */
#pragma once

#include "thread/markup/rich_text.h"
#include "thread/post_text.h"
#include "trace/catalogue/catalogue.h"

typedef enum {
    RESOLUTION_UNRESOLVED,
    RESOLUTION_CONFIRMED,
    RESOLUTION_ACCEPTED,
    RESOLUTION_FIXED,    /* an issue for which the project's code was changed */
    RESOLUTION_ANSWERED, /* an issue with a maintainer's undisputed remedy */
} Resolution;

#define RESOLUTION_COUNT (RESOLUTION_ANSWERED + 1)

/* The change to the project that fixed an issue. Each is empty unless the thread tells. */
typedef struct {
    Str url;     /* of a pull request or a commit */
    Str version; /* the release that has it */
} FixingChange;

#define ANSWER_MAX_FIXES 3

typedef struct {
    Resolution resolution;
    const Post *post; /* the one that holds the fix; NULL, like all below, when unresolved */
    Str excerpt;      /* the part of it that solves the problem, short, with its code intact */
    Marks excerpt_marks;
    const Fix *fixes[ANSWER_MAX_FIXES];
    size_t fix_count;
    float helpfulness; /* 0 to 1: how much a stranger with the same error would get from it */
    FixingChange change;
} Solution;

/* An issue that a change closed without a word has its own report for the solution's post. */
static inline bool is_bare_change(const Solution *solution)
{
    return solution->resolution == RESOLUTION_FIXED && solution->post->number == 1;
}

/* `kind` is that of the thread's error. */
Solution find_solution(Arena *arena, const Topic *topic, const PostText *texts, const Kind *kind);

/* The names that the API uses. */
const char *resolution_name(Resolution resolution);
