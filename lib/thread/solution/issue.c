/* The kinds of evidence are tried from the strongest: a change to the code, the asker's word, other
 * users' word, and last a maintainer's remedy that nobody disputes. */
#include "thread/solution/issue.h"

#include "thread/solution/change.h"
#include "thread/solution/confirmation.h"
#include "thread/solution/credit.h"
#include "thread/solution/cues.h"
#include "thread/solution/issue_phrases.h"
#include "thread/solution/sentences.h"

#define POINTS_FOR_CLOSING 2 /* towards a confirmation */

#define SUBSTANCE_MIN_BYTES 60

/* Other users vouch for a remedy by saying that it worked, or by their reactions. */
#define LIKES_PER_VOICE 3
#define VOICES_TO_CONFIRM 2

/* A closing this soon after a post is taken to be because of it. */
#define PROMPT_CLOSE_MS (3 * MS_PER_DAY)

static bool gives_remedy(const PostText *text)
{
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);) {
        Str folded = sentence_fold(sentence, &room);
        if (regex_find(&remedy_phrases, folded, NULL) && !str_ends_with(folded, S("?")) &&
            !regex_find(&inquiry_phrases, folded, NULL))
            return true;
    }
    return false;
}

/* "Solved, closing" helps nobody, unless it thanks a post that does. */
static bool has_substance(const PostText *text)
{
    return post_has_code(text) || gives_remedy(text) ||
           cues_of_post(text, CUE_OWN_FIX | CUE_EXPLAINED | CUE_ADVISES).all ||
           text->text.len >= SUBSTANCE_MIN_BYTES;
}

static bool is_settled(const Discussion *discussion)
{
    return discussion->topic->issue.state != ISSUE_OPEN && !discussion->is_abandoned;
}

static bool is_disliked(const Post *post)
{
    return post->dislikes > post->likes;
}

static bool reports_success(const PostText *text)
{
    PostCues cues = cues_of_post(text, CUES_ALL);
    bool is_claimed =
        cues.with_claim & CUE_SOLVED || (cues.with_claim & CUE_WORKS && cues.all & CUE_OWN_FIX);
    return is_claimed && !(cues.with_claim & CUE_ELSEWHERE) &&
           !(cues.after_claim & (CUE_PERSISTS | CUE_TROUBLE)) &&
           !post_says(text, &maintainer_phrases);
}

/* The remedy with the most voices for it, if they are enough. */
static const PostText *vouched_remedy(Arena *arena, const Discussion *discussion)
{
    const PostText *texts = discussion->texts, *best = NULL;
    int64_t *likes = ARENA_NEW(arena, int64_t, discussion->count), most = 0;
    for (size_t i = 1; i < discussion->count; i++) {
        const Post *post = texts[i].post;
        bool is_remedy = post->likes && (gives_remedy(&texts[i]) || reports_success(&texts[i]));
        likes[i] += is_remedy ? (int64_t)post->likes - post->dislikes : 0;
        if (texts[i].is_by_asker || post->role == AUTHOR_MAINTAINER || !reports_success(&texts[i]))
            continue;
        const PostText *remedy = fix_behind_confirmation(texts, &texts[i]);
        likes[remedy - texts] += has_substance(remedy) ? LIKES_PER_VOICE : 0;
    }
    for (size_t i = 1; i < discussion->count; i++)
        if (likes[i] > most) {
            best = &texts[i];
            most = likes[i];
        }
    /* With the issue closed and nobody objecting, one user's account of what cured it will do. */
    bool needs_one =
        best && !best->post->likes && is_settled(discussion) && !is_disputed(discussion, best);
    return most >= (int64_t)LIKES_PER_VOICE * (needs_one ? 1 : VOICES_TO_CONFIRM) ? best : NULL;
}

static bool has_authority(const Discussion *discussion, const PostText *text)
{
    const Issue *issue = &discussion->topic->issue;
    const Post *post = text->post;
    if (!is_settled(discussion))
        return post->role == AUTHOR_MAINTAINER && post->likes > post->dislikes;
    if (post->role == AUTHOR_UNKNOWN && post_says(text, &stopgap_phrases))
        return true;
    if (post->role == AUTHOR_UNKNOWN)
        return issue->closed_at && issue->closed_at - post->created_at <= PROMPT_CLOSE_MS &&
               (post_has_code(text) || cues_of_post(text, CUE_PRESCRIBES).all);
    /* A private member of the project shows as a contributor. */
    return post->role == AUTHOR_MAINTAINER ||
           (post->role == AUTHOR_CONTRIBUTOR && str_equal(post->author, issue->closed_by));
}

/* A pinned comment, or else the last. */
static const PostText *undisputed_remedy(const Discussion *discussion)
{
    const PostText *best = NULL;
    for (size_t i = 1; i < discussion->count; i++) {
        const PostText *text = &discussion->texts[i];
        if (text->post->is_pinned && gives_remedy(text))
            return text;
        if (!text->is_by_asker && !is_disliked(text->post) && has_authority(discussion, text) &&
            gives_remedy(text) && !is_disputed(discussion, text))
            best = text;
    }
    return best;
}

static bool is_acknowledged(const Discussion *discussion, size_t index)
{
    return index + 1 < discussion->count &&
           post_says(&discussion->texts[index + 1], &relief_phrases);
}

/* Where the asker claims no success outright, their last post may still show it: somebody answers
 * "glad that it works", or the issue closes on their account of the cure, or on their thanks. */
static const PostText *parting_post(const Discussion *discussion)
{
    size_t last = discussion->count - 1;
    while (last && !discussion->guessed[last].is_by_asker)
        last--;
    const PostText *text = &discussion->texts[last];
    if (!last || discussion->topic->issue.state == ISSUE_OPEN)
        return NULL;
    if (is_acknowledged(discussion, last))
        return text;
    Cues cues = cues_of_post(text, CUES_ALL).all;
    if (cues & (CUE_PERSISTS | CUE_ASKS | CUE_WILL_TRY))
        return NULL;
    if (post_says(text, &vanished_phrases))
        return text;
    if (cues & CUE_TROUBLE || !closes_issue(discussion->topic, text->post))
        return NULL;
    if (text->is_by_asker && (cues & CUE_OWN_FIX || post_has_code(text)))
        return text;
    const PostText *thanked = fix_behind_confirmation(discussion->texts, text);
    bool is_thanked = cues & CUE_THANKS && thanked != text;
    return is_thanked && (gives_remedy(thanked) || post_has_code(thanked)) ? text : NULL;
}

/* A weaker claim will do if the issue was closed soon after it. Gives its place, or 0. */
static size_t claim_of_success(const Discussion *discussion)
{
    const Topic *topic = discussion->topic;
    const PostText *texts = discussion->guessed;
    const PostText *claim = find_confirmation(topic->title, texts, discussion->count, 0);
    if (!claim && is_settled(discussion)) {
        claim = find_confirmation(topic->title, texts, discussion->count, POINTS_FOR_CLOSING);
        if (claim && topic->issue.closed_at - claim->post->created_at > PROMPT_CLOSE_MS)
            claim = NULL;
    }
    return claim ? (size_t)(claim - texts) : 0;
}

static bool brings_own_cure(const Discussion *discussion)
{
    Folded room;
    Sentences sentences = {&discussion->texts[0]};
    for (Str sentence; is_settled(discussion) && sentences_next(&sentences, &sentence);) {
        Str folded = sentence_fold(sentence, &room);
        Match match;
        if (regex_find(&own_cure_phrases, folded, &match) && !str_ends_with(folded, S("?")) &&
            !regex_find(&unfixed_phrases,
                        str_take(folded, (size_t)(match.groups[0].ptr - folded.ptr)), NULL) &&
            !cues_of_sentence(sentence, CUE_PERSISTS))
            return true;
    }
    return false;
}

static const PostText *confirmed_remedy(const Discussion *discussion)
{
    size_t claim = claim_of_success(discussion);
    const PostText *closing = claim ? &discussion->texts[claim] : parting_post(discussion);
    const PostText *answer = closing ? fix_behind_confirmation(discussion->texts, closing) : NULL;
    return answer && (answer != closing || has_substance(answer)) ? answer : NULL;
}

IssueEnding issue_ending(Arena *arena, const Topic *topic, const PostText *texts)
{
    Discussion discussion = discussion_of(arena, topic, texts);
    const PostText *answer = find_fix_notice(&discussion);
    if (answer || topic->issue.change_url.len)
        return (IssueEnding){RESOLUTION_FIXED, answer, change_of(arena, &discussion, answer)};
    answer = confirmed_remedy(&discussion);
    if (answer)
        return (IssueEnding){RESOLUTION_CONFIRMED, answer};
    answer = vouched_remedy(arena, &discussion);
    if (answer && answer->post->role != AUTHOR_MAINTAINER)
        return (IssueEnding){RESOLUTION_CONFIRMED, answer};
    answer = answer ? answer : undisputed_remedy(&discussion);
    if (answer)
        return (IssueEnding){RESOLUTION_ANSWERED, answer};
    return brings_own_cure(&discussion) ? (IssueEnding){RESOLUTION_CONFIRMED, &discussion.texts[0]}
                                        : (IssueEnding){RESOLUTION_UNRESOLVED};
}

/* 0 if `reference` is to another repository. */
static int64_t number_in(const Topic *topic, Str reference)
{
    STATIC_REGEX parts = {"^(?:https?://[^/]+/)?([^/]+/[^/#]+)?(?:#|/issues/)(\\d+)/?\\z"};
    Match named, own;
    int64_t number = 0;
    if (!regex_find(&parts, reference, &named) || !str_to_int(named.groups[2], &number))
        return 0;
    bool is_at_home = !named.groups[1].len || (regex_find(&parts, topic->url, &own) &&
                                               str_equal_nocase(named.groups[1], own.groups[1]));
    return is_at_home && number != topic->id ? number : 0;
}

static int64_t duplicate_named(const Topic *topic, const PostText *text)
{
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);) {
        Str folded = sentence_fold(sentence, &room);
        Match match;
        if (regex_find(&duplicate_phrases, folded, &match) &&
            (topic->issue.state == ISSUE_DUPLICATE ||
             !regex_find(&not_duplicate_phrases, folded, NULL)))
            return number_in(topic, match.groups[1]);
    }
    return 0;
}

/* Unless GitHub was told so too, it must be the last word: otherwise the talk went on. */
int64_t issue_duplicate_of(Arena *arena, const Topic *topic, const PostText *texts)
{
    if (!topic_is_issue(topic) || topic->issue.state == ISSUE_OPEN)
        return 0;
    bool is_marked = topic->issue.state == ISSUE_DUPLICATE;
    size_t count = topic->post_count;
    const PostText *said = is_marked ? texts : without_bots(arena, texts, &count);
    for (size_t i = count; i-- > 1;) {
        bool is_final = i + 1 == count || closes_issue(topic, said[i].post);
        bool may_decide = said[i].is_by_asker || said[i].post->role != AUTHOR_VISITOR;
        int64_t number =
            is_marked || (is_final && may_decide) ? duplicate_named(topic, &said[i]) : 0;
        if (number)
            return number;
    }
    return 0;
}
