/* Each literal is filed under the hash of its rarest four bytes: its gram. A search hashes the four
 * bytes at each offset of the text, and tests one bit. No step waits for the one before, as an
 * automaton's would, and the bits fit the first-level cache however many literals there are. */
#include "trace/literals.h"

#include "base/alloc.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#define GRAM_BYTES sizeof(uint32_t)
#define LOWER_CASE_BITS 0x20202020U
#define GOLDEN_RATIO 0x9E3779B1U
#define FILTER_BITS 17
#define BUCKET_BITS 12
#define CENSUS_BITS 16

typedef struct {
    uint32_t gram;
    uint16_t offset; /* of the gram in the literal */
    uint16_t literal;
    uint32_t first, last; /* grams too, which rule out most places without a look at the literal */
    uint32_t len;
} FiledLiteral;

typedef struct LiteralTable {
    uint64_t filter[(1 << FILTER_BITS) / 64];
    uint16_t bucket_starts[(1 << BUCKET_BITS) + 1];
    FiledLiteral filed[]; /* by bucket */
} LiteralTable;

static uint32_t four_bytes(const char *text)
{
    uint32_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

static uint32_t gram_of(const char *text)
{
    return four_bytes(text) | LOWER_CASE_BITS;
}

static uint32_t hash_of(uint32_t gram, unsigned bits)
{
    return gram * GOLDEN_RATIO >> (32 - bits);
}

/* Building. */

/* How often each gram and each pair of bytes occurs in the literals, which are a fair sample of the
 * words in logs. */
typedef struct {
    uint16_t grams[1 << CENSUS_BITS], pairs[1 << CENSUS_BITS];
} GramCensus;

static uint16_t *pair_count(GramCensus *census, const char *text)
{
    return &census->pairs[(uint8_t)to_lower(text[0]) << 8 | (uint8_t)to_lower(text[1])];
}

static void count_grams(GramCensus *census, Str text)
{
    for (size_t at = 0; at + 1 < text.len; at++)
        ++*pair_count(census, text.ptr + at);
    for (size_t at = 0; at + GRAM_BYTES <= text.len; at++)
        census->grams[hash_of(gram_of(text.ptr + at), CENSUS_BITS)]++;
}

/* Most grams occur once, so their pairs have a say too. Logs have far more digits than literals. */
static size_t rarest_gram(GramCensus *census, Str text)
{
    size_t rarest = 0;
    double least = INFINITY;
    for (size_t at = 0; at + GRAM_BYTES <= text.len; at++) {
        const char *gram = text.ptr + at;
        double likelihood = census->grams[hash_of(gram_of(gram), CENSUS_BITS)];
        for (size_t i = 0; i + 1 < GRAM_BYTES; i++)
            likelihood *= is_digit(gram[i]) || is_digit(gram[i + 1])
                              ? UINT16_MAX
                              : *pair_count(census, gram + i);
        rarest = likelihood < least ? at : rarest;
        least = MIN(least, likelihood);
    }
    return rarest;
}

static void choose_grams(const LiteralSet *set, FiledLiteral *filed)
{
    GramCensus *census = xcalloc(1, sizeof *census);
    for (size_t i = 0; i < set->count; i++)
        count_grams(census, set->items[i].text);
    for (size_t i = 0; i < set->count; i++) {
        Str text = set->items[i].text;
        assert(text.len >= GRAM_BYTES);
        size_t offset = set->is_ordered ? 0 : rarest_gram(census, text);
        filed[i] = (FiledLiteral){gram_of(text.ptr + offset),
                                  (uint16_t)offset,
                                  (uint16_t)i,
                                  gram_of(text.ptr),
                                  gram_of(text.ptr + text.len - GRAM_BYTES),
                                  (uint32_t)text.len};
    }
    free(census);
}

static int by_bucket(const void *left, const void *right)
{
    const FiledLiteral *a = left, *b = right;
    int order = (int)hash_of(a->gram, BUCKET_BITS) - (int)hash_of(b->gram, BUCKET_BITS);
    return order ? order : a->literal - b->literal;
}

static LiteralTable *table_new(const LiteralSet *set)
{
    assert(set->count <= UINT16_MAX);
    LiteralTable *table = xcalloc(1, sizeof *table + set->count * sizeof *table->filed);
    choose_grams(set, table->filed);
    qsort(table->filed, set->count, sizeof *table->filed, by_bucket);
    for (size_t i = 0; i < set->count; i++) {
        uint32_t bit = hash_of(table->filed[i].gram, FILTER_BITS);
        table->filter[bit / 64] |= (uint64_t)1 << bit % 64;
        table->bucket_starts[hash_of(table->filed[i].gram, BUCKET_BITS) + 1]++;
    }
    for (size_t i = 1; i < COUNT_OF(table->bucket_starts); i++)
        table->bucket_starts[i] += table->bucket_starts[i - 1];
    return table;
}

static const LiteralTable *table_of(LiteralSet *set)
{
    static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
    const LiteralTable *table = atomic_load_explicit(&set->table, memory_order_acquire);
    if (table)
        return table;
    pthread_mutex_lock(&building);
    if (!set->table)
        set->table = table_new(set);
    pthread_mutex_unlock(&building);
    return set->table;
}

/* Searching. */

static bool passes_filter(const LiteralTable *table, const char *text)
{
    uint32_t bit = hash_of(gram_of(text), FILTER_BITS);
    return table->filter[bit / 64] >> bit % 64 & 1;
}

/* The first place from `at` on that passes the filter, or `places` if none before it does. */
static size_t next_place(const LiteralTable *table, const char *text, size_t at, size_t places)
{
    for (; at + 8 <= places; at += 8) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            if (__builtin_expect(passes_filter(table, text + at + i), false))
                return at + i;
    }
    while (at < places && !passes_filter(table, text + at))
        at++;
    return at;
}

/* `text` is at least as long as the literal. */
static bool stands_at(const Literal *literal, const char *text)
{
    uint32_t compared = literal->ignores_case ? ~LOWER_CASE_BITS : UINT32_MAX;
    size_t last = literal->text.len - GRAM_BYTES;
    for (size_t at = 0; at < last; at += GRAM_BYTES)
        if ((four_bytes(text + at) ^ four_bytes(literal->text.ptr + at)) & compared)
            return false;
    return !((four_bytes(text + last) ^ four_bytes(literal->text.ptr + last)) & compared);
}

bool literals_next(LiteralSet *set, Str text, LiteralHit *hit)
{
    const LiteralTable *table = table_of(set);
    size_t places = text.len - MIN(text.len, GRAM_BYTES - 1);
    for (size_t at = hit->gram_at, tried = hit->tried;
         (at = next_place(table, text.ptr, at, places)) < places; at++, tried = 0) {
        uint32_t gram = gram_of(text.ptr + at);
        const uint16_t *bucket = &table->bucket_starts[hash_of(gram, BUCKET_BITS)];
        for (size_t i = bucket[0] + tried; i < bucket[1]; i++) {
            const FiledLiteral *filed = &table->filed[i];
            size_t start = at - filed->offset, end = start + filed->len;
            if (filed->gram == gram && filed->offset <= at && end <= text.len &&
                gram_of(text.ptr + start) == filed->first &&
                gram_of(text.ptr + end - GRAM_BYTES) == filed->last &&
                stands_at(&set->items[filed->literal], text.ptr + start)) {
                *hit = (LiteralHit){filed->literal, start, end, at, i + 1 - bucket[0]};
                return true;
            }
        }
    }
    return false;
}
