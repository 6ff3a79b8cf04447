#include "thread/solution/credit.h"

#include "thread/solution/cues.h"
#include "thread/solution/sentences.h"

#include <limits.h>

/* A post longer than this says something of its own, whomever it thanks. */
#define MERE_THANKS_BYTES 300
#define FEW_WORDS_BYTES 40

/* How many posts back the thanks may reach, unless they name their post. */
#define MAX_LOOK_BACK 12

/* The signs that a reply is the one being thanked. */
#define POINTS_FOR_ADDRESS 5 /* it is replied to or quoted */
#define POINTS_FOR_NAME 3
#define POINTS_FOR_CODE 2
#define POINTS_PER_POST_BETWEEN (-1)

static const CuePoints in_a_reply[] = {
    {CUE_ADVISES | CUE_OWN_FIX, 3},
    {CUE_PRESCRIBES | CUE_SOLVED, 1},
    {CUE_ASKS, -1},
    {CUE_THANKS, -2},
    {CUE_ME_TOO, -4},
};

static bool is_addressed(const PostText *reply, const PostText *closing)
{
    for (size_t i = 0; i < closing->block_count; i++)
        if (closing->blocks[i].quoted_post == reply->post->number)
            return true;
    return closing->post->reply_to == reply->post->number;
}

bool is_named(Str author, Str text)
{
    for (size_t at; author.len && (at = str_find_nocase(text, author)) != STR_NOT_FOUND;) {
        bool starts_word = !at || !is_alnum(text.ptr[at - 1]);
        text = str_skip(text, at + author.len);
        if (starts_word && (!text.len || !is_alnum(text.ptr[0])))
            return true;
    }
    return false;
}

static int points_of_reply(const PostText *reply, const PostText *closing)
{
    return POINTS(cues_of_post(reply, CUES_IN(in_a_reply)).all, in_a_reply) +
           is_addressed(reply, closing) * POINTS_FOR_ADDRESS +
           is_named(reply->post->author, closing->text) * POINTS_FOR_NAME +
           post_has_code(reply) * POINTS_FOR_CODE +
           (int)(closing - reply) * POINTS_PER_POST_BETWEEN;
}

/* `closing` itself if nobody else replied before it. */
static const PostText *thanked_reply(const PostText *texts, const PostText *closing)
{
    const PostText *best = closing;
    int best_points = INT_MIN;
    for (const PostText *reply = closing - 1; reply > texts; reply--) {
        bool is_near = closing - reply <= MAX_LOOK_BACK || is_addressed(reply, closing);
        if (reply->is_by_asker || !reply->text.len || !is_near)
            continue;
        int points = points_of_reply(reply, closing);
        if (points > best_points) {
            best = reply;
            best_points = points;
        }
    }
    return best;
}

/* Does the author say what the cause was, or what cured it? What follows a "but" is another matter,
 * and a few words on "your suggestion" are better read in the suggestion. */
static bool tells_the_fix(const PostText *text, PostCues cues)
{
    Cues on_the_fix = cues.before_claim | cues.with_claim;
    if (!(cues.after_claim & CUE_CONTRAST))
        on_the_fix |= cues.after_claim;
    if (cues.all & CUE_CREDITS && text->text.len < MERE_THANKS_BYTES)
        return false;
    return on_the_fix & (CUE_OWN_FIX | CUE_EXPLAINED) ||
           (cues.after_claim & CUE_ADVISES && !(cues.all & (CUE_THANKS | CUE_ASKS))) ||
           (post_has_code(text) && !(cues.all & (CUE_TROUBLE | CUE_ASKS)));
}

const PostText *fix_behind_confirmation(const PostText *texts, const PostText *closing)
{
    bool is_own = tells_the_fix(closing, cues_of_post(closing, CUES_ALL));
    return is_own ? closing : thanked_reply(texts, closing);
}

/* Is there no more to the post than its thanks, give or take a few words? */
static bool is_all_thanks(const PostText *text)
{
    size_t other_bytes = 0;
    for (Str rest = text->text; rest.len;) {
        Str sentence = sentence_next(&rest);
        other_bytes += cues_of_sentence(sentence, CUE_THANKS) ? 0 : sentence.len;
    }
    return other_bytes < text->text.len && other_bytes <= FEW_WORDS_BYTES;
}

static bool only_acknowledges(const PostText *text)
{
    if (text->text.len >= MERE_THANKS_BYTES || post_has_code(text))
        return false;
    PostCues cues = cues_of_post(text, CUES_ALL);
    if (tells_the_fix(text, cues))
        return false;
    /* A helper, too, may open with "thanks for the code". */
    if (!text->is_by_asker)
        return cues.all & CUE_THANKS && cues.all & CUE_SOLVED && !(cues.all & CUE_ADVISES);
    return cues.all & (CUE_SOLVED | CUE_WORKS | CUE_CONCEDED | CUE_CREDITS) || is_all_thanks(text);
}

const PostText *fix_behind_accepted(const PostText *texts, const PostText *closing)
{
    bool follows_a_reply = closing - texts > 1;
    return follows_a_reply && only_acknowledges(closing) ? thanked_reply(texts, closing) : closing;
}
