/* Three stages, each finer and slower: the heads of the lists of the rarest keys, the words in
 * common, and alignment. Pairs of words do most of the first one's work: "expected", "type" and
 * "Double" are all common, but "type Double" is not. */
#include "search/rank/candidates.h"

#include "search/rank/accumulator.h"

#define KEYS_TO_READ 10

/* What a similarity to the companion is worth, beside one to the cause. */
#define COMPANION_SHARE 0.75F

/* Beside a word's. */
#define FINGERPRINT_EMPHASIS 4
#define KIND_EMPHASIS 2.0F
#define AFTER_HEADLINE_EMPHASIS 0.5F

static void choose_keys(WordQuery *keys, const View *signatures, const Probe *probe)
{
    const Signature *asked = probe->pattern.signature;
    for (size_t i = 1; i < asked->word_count; i++)
        view_prefetch(signatures, key_of_pair(asked->words[i - 1], asked->words[i]));
    word_query_add(keys, signatures, fingerprint_key(asked), FINGERPRINT_EMPHASIS);
    if (probe->has_kind)
        word_query_add(keys, signatures, kind_key(asked->kind), KIND_EMPHASIS);
    for (size_t i = 0; i < asked->word_count; i++) {
        float emphasis = asked->headline >> i & 1 ? 1 : AFTER_HEADLINE_EMPHASIS;
        word_query_add(keys, signatures, asked->words[i], emphasis);
        if (i)
            word_query_add(keys, signatures, key_of_pair(asked->words[i - 1], asked->words[i]),
                           emphasis);
    }
}

typedef struct {
    size_t per_key, to_guess, to_align; /* how many signatures pass each stage */
} Breadth;

static const Breadth for_the_cause = {48, 64, 20};
static const Breadth for_a_well_known_cause = {12, 16, 10};
static const Breadth for_the_companion = {16, 16, 6};

static Accumulator gather(Arena *arena, const View *signatures, const Probe *probe, Breadth breadth)
{
    WordQuery keys = {0};
    choose_keys(&keys, signatures, probe);
    word_query_keep(&keys, KEYS_TO_READ);
    word_query_prefetch(&keys, signatures, keys.count);
    size_t depth = breadth.per_key;
    Accumulator accumulator = accumulator_new(arena, word_query_postings(&keys, keys.count, depth));
    for (size_t i = 0; i < keys.count; i++)
        accumulator_list(&accumulator, signatures, keys.words[i].key, depth, keys.words[i].weight);

    accumulator_keep_best(&accumulator, breadth.to_guess);
    accumulator_prefetch(&accumulator, signatures,
                         sizeof(SignatureRecord) + SIGNATURE_MAX_WORDS * sizeof(Key) / 2);
    for (size_t i = 0; i < accumulator.count; i++)
        accumulator.items[i].points =
            similarity_guess(probe, signature_at(signatures, accumulator.items[i].ref));
    accumulator_keep_best(&accumulator, breadth.to_align);
    return accumulator;
}

/* Equals stay in the order in which they came. */
static void insert(CandidateList *list, Candidate candidate)
{
    size_t at = list->count++;
    for (; at && list->items[at - 1].score < candidate.score; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = candidate;
}

CandidateList find_candidates(Arena *arena, const View *signatures, const Query *query,
                              bool is_well_known)
{
    Accumulator like_cause = gather(arena, signatures, &query->cause,
                                    is_well_known ? for_a_well_known_cause : for_the_cause);
    Accumulator like_companion = {0};
    if (query->companion && !is_well_known)
        like_companion = gather(arena, signatures, query->companion, for_the_companion);

    CandidateList list = {.items =
                              ARENA_NEW(arena, Candidate, like_cause.count + like_companion.count)};
    for (size_t i = 0; i < like_cause.count; i++) {
        const Signature *signature = signature_at(signatures, like_cause.items[i].ref);
        Similarity similarity = similarity_of(&query->cause, signature);
        insert(&list, (Candidate){signature, similarity.score, similarity.is_same_message});
    }
    for (size_t i = 0; i < like_companion.count; i++) {
        const Signature *signature = signature_at(signatures, like_companion.items[i].ref);
        insert(&list, (Candidate){signature, COMPANION_SHARE *
                                                 similarity_of(query->companion, signature).score});
    }
    return list;
}
