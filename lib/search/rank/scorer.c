/* A logistic regression, whose weights scripts/fit finds from graded pairs. */
#include "search/rank/scorer.h"

#include "search/index/prior.h"
#include "search/rank/hits.h"
#include "search/rank/weights.h"

#include <math.h>

/* How strong each thing must be to be given as a reason. */
#define SIMILAR 0.45F
#define TELLING_CODE_TERMS 0.3F

static void explain_message(Hit *hit, const Query *query, const Features *features)
{
    static const char *const places[] = {
        [PLACE_TITLE] = "stated in the title",
        [PLACE_QUESTION] = "beside another error",
        [PLACE_FOLLOW_UP] = "stated in a follow-up",
        [PLACE_ANSWER] = "quoted in the answer",
        [PLACE_MAIN] = NULL,
    };
    if (!features->mention || (features->message < SIMILAR && !features->is_same_error))
        return;
    bool is_same = features->mention->signature->identity.fingerprint ==
                   query->cause.pattern.signature->identity.fingerprint;
    hit_add_reason(hit, is_same ? "same message" : "similar message");
    if (places[features->mention->place])
        hit_add_reason(hit, places[features->mention->place]);
}

static void explain(Hit *hit, const Query *query, const Features *features, bool is_same_kind)
{
    explain_message(hit, query, features);
    if (is_same_kind)
        hit_add_reason(hit, "same kind");
    if (features->values[FEATURE_FACTS_AGREE] == 1 && !features->is_same_error)
        hit_add_reason(hit, "same facts");
    if (features->values[FEATURE_COMPANION] >= SIMILAR)
        hit_add_reason(hit, "like another error in the paste");
    if (features->values[FEATURE_CODE_TERMS] >= TELLING_CODE_TERMS)
        hit_add_reason(hit, "names the same code");
    if (!hit->reason_count)
        hit_add_reason(hit, "shares words with the message");
}

/* Only solved threads were graded. */
static float resolution_share(const Thread *thread)
{
    return is_resolved(thread) ? 1 : UNRESOLVED_PRIOR;
}

Hit score_thread(const Query *query, const Thread *thread, const Features *features)
{
    float log_odds = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        log_odds += feature_weights[i] * features->values[i];
    bool is_same_kind =
        query->cause.has_kind && thread->kind == query->cause.pattern.signature->kind;
    MatchLevel short_of_same = is_same_kind ? MATCH_SAME_KIND : MATCH_RELATED;
    Hit hit = {
        .thread = thread,
        .score = resolution_share(thread) / (1 + expf(-log_odds)),
        .match = features->is_same_error ? MATCH_SAME_ERROR : short_of_same,
    };
    explain(&hit, query, features, is_same_kind);
    return hit;
}

/* A reader who has nothing yet will try a long shot, and one who has good threads will not. So the
 * bar rises down the list. Whoever asked for unsolved threads gets them on
 * the same terms as solved ones. */
size_t keep_helpful(Hit *hits, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        float bar = MIN(LEAST_CHANCE + RISE_PER_PLACE * (float)kept, HIGHEST_BAR);
        if (hits[i].score / resolution_share(hits[i].thread) >= bar)
            hits[kept++] = hits[i];
    }
    return kept;
}
