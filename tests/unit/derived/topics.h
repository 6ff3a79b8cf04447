/* Topics for tests, from a few strings. */
#pragma once

#include "thread/derived/thread.h"
#include "unit.h"

#define FORUM ((SourceAddress){S("forum.test"), S("https://forum.test")})

/* Posts are HTML, and any may be left out. They follow one another in this order. */
typedef struct {
    int64_t id;
    const char *title;
    const char *question;
    const char *reply;     /* by a stranger */
    const char *follow_up; /* by the asker */
    const char *answer;    /* accepted */
} Draft;

static inline Topic *topic_of(Arena *arena, Draft draft)
{
    const struct {
        const char *html, *author;
    } written[] = {
        {draft.question ? draft.question : "", "asker"},
        {draft.reply, "stranger"},
        {draft.follow_up, "asker"},
        {draft.answer, "expert"},
    };
    Post *posts = ARENA_NEW(arena, Post, COUNT_OF(written));
    Topic *topic = ARENA_NEW(arena, Topic, 1);
    *topic =
        (Topic){.id = draft.id, .title = str_from(draft.title), .slug = S("slug"), .posts = posts};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (!written[i].html)
            continue;
        int32_t number = (int32_t)++topic->post_count;
        posts[number - 1] = (Post){
            .id = number,
            .number = number,
            .is_accepted = i == COUNT_OF(written) - 1,
            .created_at = number * MS_PER_DAY,
            .author = str_from(written[i].author),
            .cooked = str_from(written[i].html),
        };
    }
    return topic;
}

static inline const Thread *thread_of(Arena *arena, Draft draft)
{
    return thread_derive(arena, FORUM, topic_of(arena, draft));
}
