/* The longest common subsequence, by the bit-parallel method: each row of the usual table is one
 * machine word, whose clear bits mark where the row's value rises. */
#include "search/rank/alignment.h"

static size_t slot_of(const Pattern *pattern, Key key)
{
    size_t at = key % PATTERN_SLOTS;
    while (MIN(pattern->slots[at].positions, pattern->slots[at].key ^ key)) /* taken, by another */
        at = (at + 1) % PATTERN_SLOTS;
    return at;
}

void pattern_init(Pattern *pattern, const Signature *signature)
{
    *pattern = (Pattern){.signature = signature};
    for (size_t i = 0; i < signature->word_count; i++) {
        size_t at = slot_of(pattern, signature->words[i]);
        pattern->slots[at].key = signature->words[i];
        pattern->slots[at].positions |= 1U << i;
    }
}

WordSet words_shared(const Pattern *pattern, const Signature *other)
{
    WordSet shared = 0;
    for (size_t j = 0; j < other->word_count; j++)
        shared |= pattern->slots[slot_of(pattern, other->words[j])].positions;
    return shared;
}

static void pair_off(const Pattern *pattern, const Signature *other, Alignment *alignment)
{
    WordSet rows[SIGNATURE_MAX_WORDS + 1];
    rows[0] = UINT32_MAX;
    for (size_t j = 0; j < other->word_count; j++) {
        WordSet equal = pattern->slots[slot_of(pattern, other->words[j])].positions;
        alignment->anywhere |= equal;
        rows[j + 1] = (rows[j] + (rows[j] & equal)) | (rows[j] & ~equal);
    }

    /* Back from the corner: a word pairs where its row rises and the row before does not. */
    WordSet open = words_before(pattern->signature->word_count);
    for (size_t j = other->word_count; j && ~rows[j] & open; j--) {
        WordSet last_rise = 1U << last_word(~rows[j] & open);
        WordSet pair = last_rise & rows[j - 1];
        alignment->paired |= pair;
        alignment->paired_in_other |= (WordSet)(pair != 0) << (j - 1);
        open = (last_rise - 1) | (last_rise & ~pair);
    }
}

/* Outside the pairs, only the headline stands in the place of anything. */
static WordSet telling_words(const Signature *other, WordSet paired)
{
    WordSet telling = (~other->minor | other->quoted) & words_before(other->word_count);
    WordSet between = words_before(last_word(paired)) & ~words_before(first_word(paired));
    return telling & (between | other->headline);
}

/* Walks the pairs, and looks at the gap before each on both sides. */
static void read_gaps(const Signature *asked, const Signature *other, Alignment *alignment)
{
    WordSet telling = telling_words(other, alignment->paired_in_other), replaced = 0;
    WordSet ours = alignment->paired, theirs = alignment->paired_in_other;
    size_t our_start = 0, their_start = 0;
    WordSet previous = 0;
    for (; ours; ours &= ours - 1, theirs &= theirs - 1) {
        size_t our_next = first_word(ours), their_next = first_word(theirs);
        bool differs = telling & words_before(their_next) & ~words_before(their_start);
        replaced |= differs * (words_before(our_next) & ~words_before(our_start));

        bool is_close =
            (previous != 0) & (their_next - their_start <= 1 + MIN(our_next - our_start, 2));
        alignment->joined |= is_close * (1U << our_next | previous);
        previous = 1U << our_next;
        our_start = our_next + 1;
        their_start = their_next + 1;
    }
    if (telling & ~words_before(their_start))
        replaced |= ~words_before(our_start);
    alignment->replaced = replaced & (~asked->minor | asked->quoted) & asked->headline;
}

Alignment align(const Pattern *pattern, const Signature *other)
{
    Alignment alignment = {0};
    pair_off(pattern, other, &alignment);
    if (alignment.paired)
        read_gaps(pattern->signature, other, &alignment);
    if (pattern->signature->word_count == 1)
        alignment.joined = alignment.paired;
    return alignment;
}
