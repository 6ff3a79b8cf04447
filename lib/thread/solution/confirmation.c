/* "It works" is said as often of a test along the way as of the cure, so no phrase decides alone.
 * Each reply by the asker gathers points for its claim, for the words around the claim, and for the
 * posts around it. The points are rounded from a logistic fit to model-labelled conversations. */
#include "thread/solution/confirmation.h"

#include "thread/solution/phrases.h"

#define POINTS_TO_CONFIRM 3
#define POINTS_FOR_TITLE 5

/* Of posts with this many, the earliest is taken: it is the one about the opening problem. */
#define POINTS_FOR_CERTAINTY 6

/* Good news is brief. */
#define BRIEF_BYTES 200
#define LONG_BYTES 800
#define POINTS_FOR_BREVITY 2

/* Only the first that applies counts. */
static const CuePoints claims[] = {
    {CUE_SOLVED, 7},
    {CUE_WORKS | CUE_EXPLAINED, 3},
    {CUE_CONCEDED, 1},
    {CUE_MANAGED, 0},
};

static const CuePoints in_the_post[] = {
    {CUE_THANKS, 1}, {CUE_OWN_FIX, 1},   {CUE_EXCLAIMS, 1},
    {CUE_ASKS, -1},  {CUE_WILL_TRY, -1}, {CUE_TROUBLE, -2},
};

static const CuePoints with_the_claim[] = {
    {CUE_EXCLAIMS, 1},
    {CUE_OWN_FIX, 1},
    {CUE_ELSEWHERE, -3},
    {CUE_WILL_TRY | CUE_PERSISTS, -3},
};

static const CuePoints after_the_claim[] = {
    {CUE_CONTRAST, -1}, {CUE_ASKS, -2}, {CUE_TROUBLE, -3}, {CUE_PERSISTS, -5}, {CUE_WILL_TRY, -1},
};

/* After "does it work on the CPU?", "it works" is merely the answer. */
static const CuePoints in_the_post_before[] = {
    {CUE_ASKS, -2},
};

/* Straight away it takes the claim back; much later it may be about something else. */
static const CuePoints in_the_askers_next_post[] = {
    {CUE_PERSISTS, -7},
};

static const CuePoints in_the_askers_later_posts[] = {
    {CUE_ASKS, -1},
    {CUE_TROUBLE, -2},
    {CUE_PERSISTS, -4},
};

static int points_of_claim(Cues cues)
{
    const CuePoints *claim = claims;
    while (!(cues & claim->any_of))
        claim++;
    return claim->points;
}

static int points_of_post(const PostText *text, PostCues cues)
{
    int brevity = (cues.prose_bytes < BRIEF_BYTES) - (cues.prose_bytes > LONG_BYTES);
    int points = points_of_claim(cues.with_claim) + brevity * POINTS_FOR_BREVITY +
                 POINTS(cues.all, in_the_post) + POINTS(cues.with_claim, with_the_claim) +
                 POINTS(cues.after_claim, after_the_claim);
    if (!text[-1].is_by_asker)
        points += POINTS(cues_of_post(&text[-1], CUE_ASKS).all, in_the_post_before);
    return points;
}

static size_t first_claim(const PostText *texts, size_t count)
{
    size_t i = 1;
    while (i < count && !(texts[i].is_by_asker && cues_of_post(&texts[i], CUES_OF_SUCCESS).all))
        i++;
    return i;
}

const PostText *find_confirmation(Str title, const PostText *texts, size_t count, int head_start)
{
    bool title_says_so = regex_find(&solved_title_phrases, title, NULL);
    const PostText *best = NULL;
    int best_points = POINTS_TO_CONFIRM - head_start - title_says_so * POINTS_FOR_TITLE;
    Cues next = 0, later = 0;
    for (size_t first = first_claim(texts, count), i = count; i-- > first;) {
        if (!texts[i].is_by_asker)
            continue;
        PostCues cues = cues_of_post(&texts[i], CUES_ALL);
        if (cues.with_claim) {
            int points = points_of_post(&texts[i], cues) + POINTS(next, in_the_askers_next_post) +
                         POINTS(later, in_the_askers_later_posts);
            if (points >= best_points) {
                best = &texts[i];
                best_points = MIN(points, POINTS_FOR_CERTAINTY);
            }
        }
        next = cues.after_claim;
        later |= next;
    }
    return best;
}
