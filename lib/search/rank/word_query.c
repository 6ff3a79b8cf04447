#include "search/rank/word_query.h"

#include "base/utf8.h"

#include <math.h>

#define TEXT_MAX_BYTES (2 * KIB)

/* The whole of an identifier is what was asked for; its parts find the threads that lack it. */
#define PART_EMPHASIS 0.5F

/* Among a handful of records, a word that they all have is not yet known to be common. So reckon as
 * if there were this many more, which have none of the words. */
#define UNSEEN_RECORDS 100

float rarity(size_t count, size_t total)
{
    return logf((float)(total + UNSEEN_RECORDS) / (float)(count + 1));
}

void word_query_add(WordQuery *query, const View *view, Key key, float emphasis)
{
    for (size_t i = 0; i < query->count; i++)
        if (query->words[i].key == key)
            return;
    size_t count = view_count(view, key);
    QueryWord word = {key, (uint32_t)count, emphasis * rarity(MAX(count, 1), view->count)};
    query->total_weight += word.weight;
    if (!count)
        return;

    if (query->count == WORD_QUERY_MAX_WORDS) {
        float lightest = query->words[query->count - 1].weight;
        query->total_weight -= MIN(lightest, word.weight);
        if (word.weight <= lightest)
            return;
        query->count--;
    }
    size_t at = query->count++;
    for (; at && query->words[at - 1].weight < word.weight; at--)
        query->words[at] = query->words[at - 1];
    query->words[at] = word;
}

void word_query_read(WordQuery *query, const View *threads, Str text)
{
    Words words = {0};
    words_read(&words, utf8_truncate(text, TEXT_MAX_BYTES));
    bool all_common = true;
    vec_each(word, &words) {
        all_common &= word->form == WORD_COMMON;
        view_prefetch(threads, word->key);
    }
    vec_each(word, &words) {
        bool is_piece = word->form == WORD_PART || word->form == WORD_DOTTED;
        if (word->form != WORD_COMMON || all_common)
            word_query_add(query, threads, word->key, is_piece ? PART_EMPHASIS : 1);
    }
    vec_free(&words);
}

size_t word_query_postings(const WordQuery *query, size_t words, size_t depth)
{
    size_t postings = 0;
    for (size_t i = 0; i < MIN(words, query->count); i++)
        postings += MIN(query->words[i].records, depth);
    return postings;
}

void word_query_prefetch(const WordQuery *query, const View *view, size_t words)
{
    for (size_t i = 0; i < MIN(words, query->count); i++)
        view_prefetch_best(view, query->words[i].key);
}

void word_query_keep(WordQuery *query, size_t most)
{
    while (query->count > most)
        query->total_weight -= query->words[--query->count].weight;
}

/* A binary search for every word, all in step, so that their waits for memory overlap. */
WordMatch word_query_match(const WordQuery *query, const Thread *thread)
{
    Terms terms = thread->terms;
    if (!query->count || !terms.count)
        return (WordMatch){0};
    size_t places[WORD_QUERY_MAX_WORDS];
    memset(places, 0, query->count * sizeof *places);
    for (size_t left = terms.count; left > 1; left -= left / 2)
        for (size_t i = 0; i < query->count; i++)
            places[i] += (terms.keys[places[i] + left / 2] <= query->words[i].key) * (left / 2);

    WordMatch match = {0};
    for (size_t i = 0; i < query->count; i++) {
        float weight =
            query->words[i].weight * (float)(terms.keys[places[i]] == query->words[i].key);
        match.found += weight;
        match.score += weight * (float)terms.impacts[places[i]];
    }
    return (WordMatch){match.found / query->total_weight,
                       match.score / query->total_weight / IMPACT_MAX};
}
