#include "search/rank/features.h"

#include "search/index/prior.h"

/* Below all of these, a thread of another kind shares a few words with the error by chance. */
#define LEAST_MESSAGE 0.2F
#define LEAST_WORDS 0.35F

/* Words of this total rarity count for half of what the rarest could. */
#define HALF_TELLING_WORDS 8.0F

/* As Instants. */
#define YEAR_2020 1577836800000
#define DECADE 315576000000
#define EARLIEST (YEAR_2020 - DECADE / 2)
#define LATEST (YEAR_2020 + DECADE)

const char *feature_name(size_t feature)
{
    static const char *const names[FEATURE_COUNT] = {
        [FEATURE_BIAS] = "bias",
        [FEATURE_SIMILARITY] = "similarity",
        [FEATURE_SAME_FINGERPRINT] = "same_fingerprint",
        [FEATURE_SAME_MESSAGE] = "same_message",
        [FEATURE_RARITY] = "rarity",
        [FEATURE_GENERIC] = "generic",
        [FEATURE_IN_PASSING] = "in_passing",
        [FEATURE_COMPANION] = "companion",
        [FEATURE_SAME_KIND] = "same_kind",
        [FEATURE_NARROW_KIND] = "narrow_kind",
        [FEATURE_BROAD_KIND] = "broad_kind",
        [FEATURE_MISCELLANEOUS_KIND] = "miscellaneous_kind",
        [FEATURE_TITLE_WORDS] = "title_words",
        [FEATURE_TITLE_ONLY] = "title_only",
        [FEATURE_WORDS] = "words",
        [FEATURE_NARROW_WORDS] = "narrow_words",
        [FEATURE_CODE_TERMS] = "code_terms",
        [FEATURE_FACTS_AGREE] = "facts_agree",
        [FEATURE_FACTS_ABSENT] = "facts_absent",
        [FEATURE_LIBRARY_ABSENT] = "library_absent",
        [FEATURE_OTHER_LIBRARY] = "other_library",
        [FEATURE_HELPFULNESS] = "helpfulness",
        [FEATURE_KNOWN_FIX] = "known_fix",
        [FEATURE_SAYS_NOTHING] = "says_nothing",
        [FEATURE_DATE] = "date",
    };
    return names[feature];
}

static bool has(const float *values, Feature feature)
{
    return values[feature] > 0;
}

static float telling_share(float rarity)
{
    return rarity / (rarity + HALF_TELLING_WORDS);
}

/* An answer may quote some other error to make its point, and does not solve that one. */
static bool is_digression(const Thread *thread, const Mention *mention)
{
    for (size_t i = 0; mention->place == PLACE_ANSWER && i < thread->mention_count; i++)
        if (thread->mentions[i].place != PLACE_ANSWER &&
            thread->mentions[i].signature->kind == thread->kind)
            return kind_says_something(thread->kind) && thread->kind != mention->signature->kind;
    return false;
}

/* Fills in what any of the thread's errors may show, and returns the best one's similarity. */
static Similarity compare_mentions(const Probe *cause, const Thread *thread, Features *features)
{
    const Signature *asked = cause->pattern.signature;
    float *values = features->values;
    Similarity best = {0};
    for (size_t i = 0; i < thread->mention_count; i++) {
        const Mention *mention = &thread->mentions[i];
        Similarity similarity = similarity_of(cause, mention->signature);
        similarity.score *= place_weight(mention->place);
        if (similarity.score > best.score) {
            best = similarity;
            features->mention = mention;
        }
        if (is_digression(thread, mention))
            continue;
        if (similarity.is_same_message)
            values[FEATURE_SAME_MESSAGE] = 1;
        if (similarity.has_same_fingerprint)
            values[FEATURE_SAME_FINGERPRINT] = 1;
        if (cause->has_kind && mention->signature->kind == asked->kind)
            values[FEATURE_SAME_KIND] = 1;
        if (mention->place == PLACE_TITLE)
            values[FEATURE_TITLE_WORDS] = probe_weight(cause, similarity.shared);
    }
    return best;
}

static bool has_known_kind(const Thread *thread)
{
    for (size_t i = 0; i < thread->mention_count; i++)
        if (kind_says_something(thread->mentions[i].signature->kind))
            return true;
    return false;
}

static float likeness_to_companion(const Probe *companion, const Thread *thread)
{
    float best = 0;
    for (size_t i = 0; i < thread->mention_count; i++)
        best = MAX(best, similarity_of(companion, thread->mentions[i].signature).message);
    return best;
}

static void describe_errors(const Query *query, const Thread *thread, Features *features)
{
    const Signature *asked = query->cause.pattern.signature;
    Similarity best = compare_mentions(&query->cause, thread, features);
    float *values = features->values;
    if (query->is_bare && !has(values, FEATURE_SAME_FINGERPRINT)) {
        best = (Similarity){0};
        values[FEATURE_TITLE_WORDS] = 0;
    }
    bool is_in_passing = features->mention && features->mention->place > PLACE_TITLE;
    features->message = best.message;
    features->is_same_error = has(values, FEATURE_SAME_MESSAGE) && !asked->kind->is_symptom;
    values[FEATURE_SIMILARITY] = best.score;
    values[FEATURE_RARITY] = telling_share(best.message * query->cause.total_weight);
    values[FEATURE_GENERIC] = asked->identity.is_generic ? best.message : 0;
    values[FEATURE_IN_PASSING] = is_in_passing ? best.message : 0;
    if (query->companion && !has(values, FEATURE_SAME_MESSAGE))
        values[FEATURE_COMPANION] = likeness_to_companion(query->companion, thread);
    if (!has_known_kind(thread))
        values[FEATURE_TITLE_ONLY] = values[FEATURE_TITLE_WORDS];
    if (has(values, FEATURE_SAME_KIND) && query->fact_words)
        values[FEATURE_FACTS_AGREE] = (float)__builtin_popcount(query->fact_words & best.joined) /
                                      (float)__builtin_popcount(query->fact_words);
}

static void describe_kind(const Kind *kind, const Thread *thread, float *values)
{
    if (kind_has(kind, TRAIT_MISCELLANEOUS))
        values[FEATURE_MISCELLANEOUS_KIND] = values[FEATURE_SAME_KIND];
    else if (kind_has(kind, TRAIT_NARROW))
        values[FEATURE_NARROW_KIND] = values[FEATURE_SAME_KIND];
    else if (kind_has(kind, TRAIT_BROAD))
        values[FEATURE_BROAD_KIND] = values[FEATURE_SAME_KIND];
    if (kind_has(kind, TRAIT_NARROW) && !has(values, FEATURE_SAME_KIND))
        values[FEATURE_NARROW_WORDS] = values[FEATURE_WORDS];
    if (kind_has(kind, TRAIT_DATED) && thread->created_at != INSTANT_UNKNOWN)
        values[FEATURE_DATE] =
            (float)(MIN(MAX(thread->created_at, EARLIEST), LATEST) - YEAR_2020) / (float)DECADE;
}

static void describe_names(const Query *query, const Thread *thread, float *values)
{
    values[FEATURE_CODE_TERMS] = word_query_match(&query->code_terms, thread).score *
                                 telling_share(query->code_terms.total_weight);
    if (query->facts.total_weight > 0)
        values[FEATURE_FACTS_ABSENT] = 1 - word_query_match(&query->facts, thread).found;
    if (query->other_library.total_weight > 0)
        values[FEATURE_LIBRARY_ABSENT] = 1 - word_query_match(&query->other_library, thread).found;
    values[FEATURE_OTHER_LIBRARY] =
        query->library && thread->other_library && query->library != thread->other_library;
}

bool features_of(const Query *query, const Thread *thread, Features *features)
{
    *features = (Features){.values[FEATURE_BIAS] = 1};
    float *values = features->values;
    describe_errors(query, thread, features);
    if (!query->is_bare)
        values[FEATURE_WORDS] = word_match_value(word_query_match(&query->words, thread));
    if (!has(values, FEATURE_SAME_KIND) && !has(values, FEATURE_SAME_MESSAGE) &&
        MAX(features->message, values[FEATURE_COMPANION]) < LEAST_MESSAGE &&
        values[FEATURE_WORDS] < LEAST_WORDS)
        return false;

    describe_kind(query->cause.pattern.signature->kind, thread, values);
    describe_names(query, thread, values);
    values[FEATURE_HELPFULNESS] = thread->answer.helpfulness;
    values[FEATURE_KNOWN_FIX] = thread->answer.fix_count > 0;
    values[FEATURE_SAYS_NOTHING] = is_resolved(thread) ? 1 - thread->answer.substance : 0;
    return true;
}
