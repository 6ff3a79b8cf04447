#include "trace/keywords.h"

#include "trace/scan.h"

#include <pthread.h>

#define LOWER_CASE_BITS 0x20202020U
#define GOLDEN_RATIO 0x9E3779B1U

static uint32_t hash_at(const char *text, uint32_t folding)
{
    uint32_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return (bytes | folding) * GOLDEN_RATIO >> (32 - KEYWORD_HASH_BITS);
}

static void prepare(Keywords *keywords, uint32_t folding)
{
    static pthread_mutex_t preparing = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&preparing);
    for (size_t i = 0; i < keywords->count && !keywords->is_ready; i++) {
        uint8_t *first = &keywords->first_word[hash_at(keywords->words[i].ptr, folding)];
        keywords->next_word[i] = *first;
        *first = (uint8_t)(i + 1);
    }
    keywords->is_ready = true;
    pthread_mutex_unlock(&preparing);
}

/* Kept out of line, so that the loop over the text stays in registers. */
__attribute__((noinline)) static uint64_t words_at(const Keywords *keywords, size_t first, Str text)
{
    uint64_t found = 0;
    for (size_t next = first; next; next = keywords->next_word[next - 1]) {
        Str word = keywords->words[next - 1];
        size_t same = 0, most = MIN(word.len, text.len);
        while (same < most && word.ptr[same] == (keywords->ignores_case ? to_lower(text.ptr[same])
                                                                        : text.ptr[same]))
            same++;
        found |= (uint64_t)(same == word.len) << (next - 1);
    }
    return found;
}

uint64_t keywords_find(Keywords *keywords, Str text)
{
    uint32_t folding = keywords->ignores_case ? LOWER_CASE_BITS : 0;
    if (!keywords->is_ready)
        prepare(keywords, folding);
    uint64_t found = 0;
    size_t places = text.len - MIN(text.len, sizeof(uint32_t) - 1);
#pragma GCC unroll 8
    for (size_t at = 0; at < places; at++) {
        size_t first = keywords->first_word[hash_at(text.ptr + at, folding)];
        if (first)
            found |= words_at(keywords, first, str_skip(text, at));
    }
    return found;
}
