#include "thread/solution/speakers.h"

#include "thread/solution/credit.h"
#include "thread/solution/cues.h"
#include "thread/solution/issue_phrases.h"
#include "thread/solution/sentences.h"

#define CLOSING_MOMENT_MS (5 * MS_PER_MINUTE)
#define OBJECTIONS_TO_DISPUTE 2
#define ASKER_STAYS_MS (7 * MS_PER_DAY)  /* after the closing; later, it is others who come */
#define STALE_CLOSE_MS (45 * MS_PER_DAY) /* the longest that a bot waits after its warning */

bool closes_issue(const Topic *topic, const Post *post)
{
    Instant closed_at = topic->issue.closed_at;
    return closed_at && post->created_at &&
           llabs(closed_at - post->created_at) <= CLOSING_MOMENT_MS;
}

static bool is_automatic(const PostText *text)
{
    return text->post->role == AUTHOR_BOT || regex_find(&bot_logins, text->post->author, NULL) ||
           (!text->is_by_asker && post_says(text, &automatic_phrases));
}

static bool may_be_asker(const Topic *topic, const PostText *text)
{
    const Post *post = text->post;
    Instant closed_at = topic->issue.closed_at;
    return !post->author.len && post->role == AUTHOR_UNKNOWN &&
           (!closed_at || post->created_at - closed_at <= ASKER_STAYS_MS) &&
           !is_named(topic->posts[0].author, text->text) && !post_says(text, &maintainer_phrases) &&
           !cues_of_post(text, CUE_ME_TOO).all;
}

static bool is_abandoned(const Topic *topic, const PostText *texts)
{
    if (topic->issue.state == ISSUE_OPEN)
        return false;
    for (size_t i = topic->post_count; i-- > 1;) {
        int64_t wait = topic->issue.closed_at - texts[i].post->created_at;
        bool is_after = topic->issue.closed_at && wait < -CLOSING_MOMENT_MS;
        if (!is_after)
            return wait <= STALE_CLOSE_MS && post_says(&texts[i], &abandoned_phrases);
    }
    return false;
}

/* From the end backwards: what the asker objects to stays disputed, even if something later worked.
 */
static const bool *find_disputes(Arena *arena, const PostText *texts, size_t count)
{
    bool *is_disputed = ARENA_NEW(arena, bool, count);
    bool asker_has_spoken = false, asker_objects = false;
    int objections = 0;
    for (size_t i = count; i-- > 1;) {
        is_disputed[i] = asker_has_spoken ? asker_objects : objections >= OBJECTIONS_TO_DISPUTE;
        PostCues cues = cues_of_post(&texts[i], CUE_SOLVED | CUE_PERSISTS | CUE_ME_TOO);
        bool merely_joins = cues.all & CUE_ME_TOO && !texts[i].is_by_asker;
        bool objects = !merely_joins &&
                       (cues.with_claim ? cues.after_claim : cues.all) & CUE_PERSISTS &&
                       !post_says(&texts[i], &maintainer_phrases) &&
                       !post_says(&texts[i], &conditional_phrases);
        objections += objects;
        if (texts[i].is_by_asker && !asker_objects && (objects || cues.with_claim)) {
            asker_has_spoken = true;
            asker_objects = objects;
        }
    }
    return is_disputed;
}

const PostText *without_bots(Arena *arena, const PostText *texts, size_t *count)
{
    PostText *kept = ARENA_NEW(arena, PostText, *count);
    size_t all = *count;
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (!i || !is_automatic(&texts[i]))
            kept[(*count)++] = texts[i];
    return kept;
}

Discussion discussion_of(Arena *arena, const Topic *topic, const PostText *texts)
{
    size_t count = topic->post_count;
    const PostText *kept = without_bots(arena, texts, &count);
    PostText *guessed = arena_copy(arena, kept, count * sizeof *kept);
    for (size_t i = 1; i < count; i++)
        guessed[i].is_by_asker |= may_be_asker(topic, &kept[i]);
    return (Discussion){topic,
                        count,
                        kept,
                        guessed,
                        find_disputes(arena, guessed, count),
                        is_abandoned(topic, texts)};
}

bool is_disputed(const Discussion *discussion, const PostText *text)
{
    return discussion->is_disputed[text - discussion->texts];
}
