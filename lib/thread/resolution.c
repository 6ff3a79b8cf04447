#include "thread/resolution.h"

#include "thread/solution/change.h"
#include "thread/solution/confirmation.h"
#include "thread/solution/credit.h"
#include "thread/solution/cues.h"
#include "thread/solution/excerpt.h"
#include "thread/solution/issue.h"
#include "thread/solution/sentences.h"

/* Helpfulness, in hundredths. The parts are judgement, not measurement: ranking treats the sum as
 * a prior, among threads that it cannot otherwise tell apart. */
#define HELP_OF_CONFIRMED 30
#define HELP_OF_ACCEPTED 40
#define HELP_OF_KNOWN_FIX 15
#define HELP_OF_CODE 10
#define HELP_OF_EXPLANATION 10
#define HELP_OF_LIKES 15 /* approached as they grow */
#define LIKES_FOR_HALF 3
#define EXPLANATION_MIN_BYTES 150

static const CuePoints help_of_wording[] = {
    {CUE_ADVISES | CUE_OWN_FIX | CUE_EXPLAINED, 10},
    {CUE_ASKS, -5},
};

const char *resolution_name(Resolution resolution)
{
    static const char *const names[] = {"unresolved", "confirmed", "accepted", "fixed", "answered"};
    return names[resolution];
}

static float helpfulness_of(const Solution *solution, const PostText *answer)
{
    Cues cues = cues_of_post(answer, CUES_IN(help_of_wording)).all;
    int points = solution->resolution == RESOLUTION_ACCEPTED ? HELP_OF_ACCEPTED : HELP_OF_CONFIRMED;
    points += POINTS(cues, help_of_wording) + (solution->fix_count > 0) * HELP_OF_KNOWN_FIX +
              post_has_code(answer) * HELP_OF_CODE +
              (solution->excerpt.len >= EXPLANATION_MIN_BYTES) * HELP_OF_EXPLANATION;
    float likes = (float)answer->post->likes;
    return ((float)points + HELP_OF_LIKES * likes / (likes + LIKES_FOR_HALF)) / 100;
}

/* Of several, the best liked. */
static const PostText *accepted_post(const PostText *texts, size_t count)
{
    const PostText *best = NULL;
    for (const PostText *text = texts; text < texts + count; text++)
        if (text->post->is_accepted && (!best || text->post->likes > best->post->likes))
            best = text;
    return best;
}

static Solution solution_in(Arena *arena, const PostText *texts, const PostText *answer,
                            Resolution resolution, const Kind *kind)
{
    RichText excerpt = excerpt_of(arena, answer, texts[0].text);
    Solution solution = {resolution, answer->post, excerpt.text, excerpt.marks};
    /* Not the whole answer: a long one mentions many things that it does not propose. */
    solution.fix_count =
        catalogue_find_fixes(kind, solution.excerpt, solution.fixes, ANSWER_MAX_FIXES);
    solution.helpfulness = helpfulness_of(&solution, answer);
    return solution;
}

static Solution solution_of_issue(Arena *arena, const Topic *topic, const PostText *texts,
                                  const Kind *kind)
{
    IssueEnding ending = issue_ending(arena, topic, texts);
    Solution solution = {ending.resolution};
    if (ending.answer) {
        solution = solution_in(arena, texts, ending.answer, ending.resolution, kind);
    } else if (ending.resolution == RESOLUTION_FIXED) {
        RichText excerpt = change_excerpt(arena, &topic->issue, ending.change);
        solution = (Solution){RESOLUTION_FIXED, &topic->posts[0], excerpt.text, excerpt.marks,
                              .helpfulness = HELP_OF_CONFIRMED / 100.0F};
    }
    solution.change = ending.change;
    return solution;
}

Solution find_solution(Arena *arena, const Topic *topic, const PostText *texts, const Kind *kind)
{
    if (topic_is_issue(topic))
        return solution_of_issue(arena, topic, texts, kind);
    const PostText *closing = accepted_post(texts, topic->post_count);
    if (closing)
        return solution_in(arena, texts, fix_behind_accepted(texts, closing), RESOLUTION_ACCEPTED,
                           kind);
    closing = find_confirmation(topic->title, texts, topic->post_count, 0);
    if (closing)
        return solution_in(arena, texts, fix_behind_confirmation(texts, closing),
                           RESOLUTION_CONFIRMED, kind);
    return (Solution){RESOLUTION_UNRESOLVED};
}
