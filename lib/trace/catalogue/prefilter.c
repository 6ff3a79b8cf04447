#include "trace/catalogue/prefilter.h"

void prefilter_scan(const Prefilter *prefilter, Str text, RuleSet *candidates)
{
    *candidates = prefilter->unfiltered;
    for (LiteralHit hit = {0}; literals_next(prefilter->literals, text, &hit);)
        rule_set_add(candidates, prefilter->literals->items[hit.index].tag);
}

bool rule_set_seek(const RuleSet *candidates, size_t *rule)
{
    size_t word = *rule / 64;
    if (word >= COUNT_OF(candidates->words))
        return false;
    uint64_t rest = candidates->words[word] & UINT64_MAX << *rule % 64;
    if (!rest) {
        uint64_t later_words = candidates->used_words & (UINT64_MAX - 1) << word;
        if (!later_words)
            return false;
        word = (size_t)__builtin_ctzll(later_words);
        rest = candidates->words[word];
    }
    *rule = 64 * word + (size_t)__builtin_ctzll(rest);
    return true;
}
