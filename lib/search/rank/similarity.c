#include "search/rank/similarity.h"

#include "search/rank/word_query.h"

#include <float.h>

/* A word's weight is its rarity, up to a ceiling that keeps one stray name from outweighing the
 * sentence around it. A quoted name is what the message is about, however common. */
#define RAREST 5.0F
#define QUOTED_WEIGHT 7.0F
#define MINOR_SHARE 0.3F
#define AFTER_HEADLINE_SHARE 0.25F
#define AFTER_HEADLINE_MOST 0.4F /* all such words together, beside the headline */

/* The message's score. */
#define OUT_OF_ORDER_CREDIT 0.35F
#define SURPLUS_COST 0.15F
#define REPLACED_COST 0.3F
#define OTHER_NAME_COST 0.12F
#define FINGERPRINT_FLOOR 0.7F

/* The signature's score. The four weights add up to 1. */
#define MESSAGE_WEIGHT 0.7F
#define KIND_WEIGHT 0.2F
#define KIND_BY_WORDS 0.6F
#define TYPE_WEIGHT 0.04F
#define VARIANT_WEIGHT 0.06F

/* What it takes to be the same error without the same fingerprint. */
#define SAME_HEADLINE 0.72F
#define SAME_START_WORDS 6
#define SAME_WORDS 3 /* not counting minor ones; and one more where no kind vouches for them */
#define SAME_MOST_SURPLUS 0.3F

float probe_weight(const Probe *probe, WordSet words)
{
    float weight = 0;
    for (size_t four = 0; four < COUNT_OF(probe->weights); four++, words >>= 4)
        weight += probe->weights[four][words & 0xF];
    return weight;
}

static float word_weight(const Signature *signature, WordSet word, float its_rarity)
{
    bool is_part_of_name = word & signature->minor & signature->quoted << 1;
    if (word & signature->quoted && !is_part_of_name)
        return QUOTED_WEIGHT;
    return MIN(its_rarity, RAREST) * (word & signature->minor ? MINOR_SHARE : 1);
}

static void set_weight(Probe *probe, size_t position, float weight)
{
    float *subsets = probe->weights[position / 4];
    size_t with = (size_t)1 << position % 4;
    for (size_t without = 0; without < with; without++)
        subsets[with + without] = subsets[without] + weight;
}

void probe_init(Probe *probe, const View *signatures, const Signature *signature)
{
    *probe = (Probe){.has_kind = kind_says_something(signature->kind)};
    pattern_init(&probe->pattern, signature);
    float weights[SIGNATURE_MAX_WORDS], headline = 0, rest = 0;
    for (size_t i = 0; i < signature->word_count; i++) {
        float its_rarity = rarity(view_count(signatures, signature->words[i]), signatures->count);
        probe->rare |= (WordSet)(its_rarity >= RAREST) << i;
        weights[i] = word_weight(signature, 1U << i, its_rarity);
        if (signature->headline >> i & 1)
            headline += weights[i];
        else
            rest += weights[i];
    }

    /* However long the rest, it never outweighs the headline. */
    float discount = MIN(AFTER_HEADLINE_SHARE, AFTER_HEADLINE_MOST * headline / MAX(rest, FLT_MIN));
    float total = MAX(headline + discount * rest, FLT_MIN);
    for (size_t i = 0; i < signature->word_count; i++)
        set_weight(probe, i, (signature->headline >> i & 1 ? 1 : discount) * weights[i] / total);
    probe->total_weight = total;
    probe->headline_weight = headline / total;
}

/* 1 if two keys agree, -1 if they differ, and 0 if either is missing. */
static float agreement(Key a, Key b)
{
    return !a || !b ? 0.0F : a == b ? 1.0F : -1.0F;
}

/* The share of the other's headline that is not in the asked message. In a title only the stretch
 * that pairs counts, if it is long enough to be a quotation. */
static float surplus_of(const Signature *other, WordSet paired)
{
    const int shortest_quotation = 3;
    WordSet words = other->headline & ~other->minor;
    if (other->is_title && __builtin_popcount(paired) >= shortest_quotation)
        words =
            ~other->minor & words_before(last_word(paired) + 1) & ~words_before(first_word(paired));
    return (float)__builtin_popcount(words & ~paired) / (float)MAX(__builtin_popcount(words), 1);
}

/* Two signatures, side by side. */
typedef struct {
    Alignment alignment;
    float surplus;
    bool names_another;
    bool has_same_kind;
    bool has_same_fingerprint;
    float variant;
} Comparison;

static Comparison compare(const Probe *probe, const Signature *other)
{
    const Signature *asked = probe->pattern.signature;
    Alignment alignment = align(&probe->pattern, other);
    WordSet names = other->quoted & (asked->identity.is_generic ? UINT32_MAX : other->headline);
    return (Comparison){
        .alignment = alignment,
        .surplus = surplus_of(other, alignment.paired_in_other),
        .names_another = names & ~alignment.paired_in_other,
        .has_same_kind = probe->has_kind && other->kind == asked->kind,
        .has_same_fingerprint = asked->identity.fingerprint == other->identity.fingerprint,
        .variant = (float)identity_compare_variants(asked->identity, other->identity),
    };
}

static float score_message(const Probe *probe, const Comparison *seen)
{
    const Signature *asked = probe->pattern.signature;
    const Alignment *alignment = &seen->alignment;
    float score =
        probe_weight(probe, alignment->joined) +
        OUT_OF_ORDER_CREDIT * probe_weight(probe, alignment->anywhere & ~alignment->joined);
    score *= 1 - SURPLUS_COST * seen->surplus;
    score -= REPLACED_COST * probe_weight(probe, alignment->replaced);
    score = MAX(score - (seen->names_another ? OTHER_NAME_COST : 0), 0);
    if (seen->has_same_fingerprint && !asked->identity.is_generic)
        score = FINGERPRINT_FLOOR + (1 - FINGERPRINT_FLOOR) * score;
    return score;
}

/* Has the other enough of the headline? Its start will do, if that is long and the kind agrees:
 * titles and pasted lines are cut short. So will any part, if the kind is a narrow one. */
static bool has_headline(const Probe *probe, const Comparison *seen)
{
    const Signature *asked = probe->pattern.signature;
    WordSet missing = asked->headline & ~seen->alignment.joined;
    if (probe_weight(probe, missing) <= (1 - SAME_HEADLINE) * probe->headline_weight)
        return true;
    if (seen->has_same_kind && kind_has(asked->kind, TRAIT_NARROW))
        return true;
    WordSet major = asked->headline & ~asked->minor;
    WordSet start = missing & major ? major & words_before(first_word(missing & major)) : major;
    return seen->has_same_kind && __builtin_popcount(start) >= SAME_START_WORDS;
}

/* Does it name something else, or leave out a name? */
static bool contradicts(const Probe *probe, const Comparison *seen)
{
    const Signature *asked = probe->pattern.signature;
    WordSet missing = asked->headline & ~seen->alignment.joined;
    WordSet skipped = missing & ~asked->minor & words_before(last_word(seen->alignment.joined));
    return seen->alignment.replaced || seen->names_another || missing & asked->quoted ||
           skipped & probe->rare;
}

/* A message may be shortened, or added to, and be the same. It may not say something else. */
static bool is_same_message(const Probe *probe, const Signature *other, const Comparison *seen)
{
    const Signature *asked = probe->pattern.signature;
    if (seen->variant < 0)
        return false;
    if (seen->has_same_fingerprint)
        return identity_matches(asked->identity, other->identity);
    if (asked->identity.is_generic || !seen->alignment.joined ||
        seen->surplus > SAME_MOST_SURPLUS || contradicts(probe, seen) || !has_headline(probe, seen))
        return false;
    int words = __builtin_popcount(seen->alignment.joined & ~asked->minor);
    if (seen->has_same_kind)
        return words >= SAME_WORDS;
    return words > SAME_WORDS && !(probe->has_kind && kind_says_something(other->kind));
}

Similarity similarity_of(const Probe *probe, const Signature *other)
{
    const Signature *asked = probe->pattern.signature;
    Comparison seen = compare(probe, other);
    float message = score_message(probe, &seen);
    /* The catalogue may miss a shortened or misspelt error: very like words stand in for a kind. */
    float kind = seen.has_same_kind ? 1 : KIND_BY_WORDS * message * message;
    /* Of a generic message, another statement says no more than none at all. */
    float variant = asked->identity.is_generic ? MAX(seen.variant, 0) : seen.variant;
    float score = MESSAGE_WEIGHT * message + KIND_WEIGHT * kind +
                  TYPE_WEIGHT * agreement(asked->type, other->type) +
                  VARIANT_WEIGHT * variant * message;
    return (Similarity){
        .score = MAX(score, 0),
        .message = message,
        .shared = seen.alignment.anywhere,
        .joined = seen.alignment.joined,
        .has_same_fingerprint = seen.has_same_fingerprint,
        .is_same_message = is_same_message(probe, other, &seen),
    };
}

float similarity_guess(const Probe *probe, const Signature *other)
{
    const Signature *asked = probe->pattern.signature;
    return MESSAGE_WEIGHT * probe_weight(probe, words_shared(&probe->pattern, other)) +
           KIND_WEIGHT * (float)(probe->has_kind & (other->kind == asked->kind)) +
           TYPE_WEIGHT * (float)(other->type == asked->type) +
           VARIANT_WEIGHT * (float)(other->identity.fingerprint == asked->identity.fingerprint);
}
