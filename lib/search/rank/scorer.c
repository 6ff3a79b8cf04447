#include "search/rank/scorer.h"

#include "search/index/prior.h"
#include "search/rank/hits.h"

/* They add up to 1. */
#define SIGNATURE_WEIGHT 0.6F
#define SAME_ERROR_WEIGHT 0.03F
#define WORDS_WEIGHT 0.3F
#define CODE_TERMS_WEIGHT 0.07F

/* Below this, threads share a few words with the error by chance. */
#define LEAST_RELEVANCE 0.22F

/* Code terms of this total rarity count for half of what the rarest could. */
#define HALF_TELLING_CODE_TERMS 8.0F

/* How strong each thing must be to be given as a reason. */
#define SIMILAR 0.45F
#define TELLING_CODE_TERMS 0.3F

/* The best that a thread has to show. */
typedef struct {
    Similarity best; /* to the cause, weighed by its place */
    const Mention *mention;
    Similarity companion;
    float code_terms;
    bool is_same_error, is_same_kind;
} Features;

static Similarity similarity_at(const Probe *probe, const Mention *mention)
{
    Similarity similarity = similarity_of(probe, mention->signature);
    similarity.score *= place_weight(mention->place);
    return similarity;
}

static Features weigh_mentions(const Query *query, const Thread *thread)
{
    Features features = {0};
    for (size_t i = 0; i < thread->mention_count; i++) {
        const Mention *mention = &thread->mentions[i];
        Similarity similarity = similarity_at(&query->cause, mention);
        if (similarity.score > features.best.score) {
            features.best = similarity;
            features.mention = mention;
        }
        features.is_same_error |= similarity.is_same_error;
    }
    if (!query->companion || features.best.score >= COMPANION_SHARE)
        return features;
    for (size_t i = 0; i < thread->mention_count; i++) {
        Similarity similarity = similarity_at(query->companion, &thread->mentions[i]);
        if (similarity.score > features.companion.score)
            features.companion = similarity;
    }
    return features;
}

static void explain_message(Hit *hit, const Query *query, const Features *features)
{
    static const char *const places[] = {
        [PLACE_TITLE] = "stated in the title",
        [PLACE_QUESTION] = "beside another error",
        [PLACE_FOLLOW_UP] = "stated in a follow-up",
        [PLACE_ANSWER] = "quoted in the answer",
        [PLACE_MAIN] = NULL,
    };
    if (!features->mention || (features->best.message < SIMILAR && !features->is_same_error))
        return;
    bool is_same = features->mention->signature->identity.fingerprint ==
                   query->cause.pattern.signature->identity.fingerprint;
    hit_add_reason(hit, is_same ? "same message" : "similar message");
    if (places[features->mention->place])
        hit_add_reason(hit, places[features->mention->place]);
}

static void explain(Hit *hit, const Query *query, const Features *features)
{
    explain_message(hit, query, features);
    if (features->is_same_kind)
        hit_add_reason(hit, "same kind");
    if (features->companion.message >= SIMILAR)
        hit_add_reason(hit, "like another error in the paste");
    if (features->code_terms >= TELLING_CODE_TERMS)
        hit_add_reason(hit, "names the same code");
    if (!hit->reason_count)
        hit_add_reason(hit, "shares words with the message");
}

bool score_thread(const Query *query, const Thread *thread, Hit *hit)
{
    Features features = weigh_mentions(query, thread);
    const WordQuery *code_terms = &query->code_terms;
    features.code_terms = word_query_match(code_terms, thread).score * code_terms->total_weight /
                          (code_terms->total_weight + HALF_TELLING_CODE_TERMS);
    features.is_same_kind =
        query->cause.has_kind && thread->kind == query->cause.pattern.signature->kind;
    float relevance =
        SIGNATURE_WEIGHT * MAX(features.best.score, COMPANION_SHARE * features.companion.score) +
        SAME_ERROR_WEIGHT * (float)features.is_same_error +
        WORDS_WEIGHT * word_match_value(word_query_match(&query->words, thread)) +
        CODE_TERMS_WEIGHT * features.code_terms;
    if (relevance < LEAST_RELEVANCE && !features.is_same_error &&
        !(features.is_same_kind && !kind_has(thread->kind, TRAIT_BROAD)))
        return false;

    MatchLevel short_of_same = features.is_same_kind ? MATCH_SAME_KIND : MATCH_RELATED;
    *hit = (Hit){
        .thread = thread,
        .score = relevance * thread_prior(thread),
        .match = features.is_same_error ? MATCH_SAME_ERROR : short_of_same,
    };
    explain(hit, query, &features);
    return true;
}
