/* An impact is BM25's term-frequency factor. It is reckoned against a fixed typical length, not the
 * collection's mean, so that it depends on its thread alone and can be stored. */
#include "thread/derived/terms.h"

#include "base/map.h"
#include "base/utf8.h"
#include "thread/derived/blocks.h"

#include <math.h>

#define BM25_K1 1.2F
#define BM25_B 0.75F
#define TYPICAL_LENGTH 150.0F

/* This much of an impact is for being in the title, which no repetition in the posts can match. */
#define TITLE_SHARE 0.35F

/* What one occurrence counts for. The title's are not diluted by the length of the posts. */
#define TITLE_WEIGHT 2.0F
#define PROSE_WEIGHT 1.0F
#define CODE_WEIGHT 0.4F
#define OTHER_REPLY_SHARE 0.4F

/* Bounds on the work for one topic. The question and the answer are read first. */
#define POST_MAX_BYTES (32 * KIB)
#define THREAD_MAX_BYTES (256 * KIB)
#define SKETCH_MAX_BYTES (2 * KIB)

typedef struct {
    Key key;
    float in_title, in_posts;
    uint8_t impact;
} Count;

typedef struct {
    VEC(Count) counts;
    Map places; /* from a key to its count */
    Words words;
    float length;
    size_t bytes;
} TermCounter;

static Count *count_of(TermCounter *counter, Key key)
{
    uint32_t place = map_get(&counter->places, key);
    if (place == MAP_ABSENT) {
        place = (uint32_t)counter->counts.count;
        map_put(&counter->places, key, place);
        vec_push(&counter->counts, (Count){.key = key});
    }
    return &counter->counts.items[place];
}

static Words *words_in(TermCounter *counter, Str text)
{
    counter->words.count = 0;
    counter->bytes += text.len;
    words_read(&counter->words, text);
    return &counter->words;
}

/* A title keeps its common words, for a search that has no others. */
static void count_title(TermCounter *counter, Str title)
{
    Words *words = words_in(counter, utf8_truncate(title, POST_MAX_BYTES));
    vec_each(word, words)
        count_of(counter, word->key)->in_title += TITLE_WEIGHT;
}

/* A set of WordForms. Numbers count in prose ("error 59"), but in code they are line numbers, sizes
 * and tensors. Of the code in a reply that solved nothing, only identifiers are worth their memory.
 */
static unsigned forms_that_count(BlockKind kind, bool is_main_post)
{
    const unsigned names = 1U << WORD_PLAIN | 1U << WORD_IDENTIFIER | 1U << WORD_PART;
    if (kind == BLOCK_CODE)
        return is_main_post ? names : 1U << WORD_IDENTIFIER;
    return names | 1U << WORD_DOTTED | 1U << WORD_NUMBER;
}

static void count_block(TermCounter *counter, BlockKind kind, Str text, bool is_main_post)
{
    float weight =
        (is_main_post ? 1 : OTHER_REPLY_SHARE) * (kind == BLOCK_CODE ? CODE_WEIGHT : PROSE_WEIGHT);
    unsigned forms = forms_that_count(kind, is_main_post);
    Words *words = words_in(counter, text);
    vec_each(word, words) {
        if (forms >> word->form & 1) {
            count_of(counter, word->key)->in_posts += weight;
            counter->length += weight;
        }
    }
}

/* The main posts are the question and the answer. */
static void count_post(TermCounter *counter, const PostText *post, bool is_main_post)
{
    size_t limit = MIN(counter->bytes + POST_MAX_BYTES, THREAD_MAX_BYTES);
    for (size_t i = 0; i < post->block_count && counter->bytes < limit; i++) {
        const Block *block = &post->blocks[i];
        if (is_authors_own(block))
            count_block(counter, block->kind, utf8_truncate(block->text, limit - counter->bytes),
                        is_main_post);
    }
}

static int by_impact(const void *left, const void *right)
{
    const Count *a = left, *b = right;
    return a->impact != b->impact ? ORDER(b->impact, a->impact) : ORDER(a->key, b->key);
}

static int by_key(const void *left, const void *right)
{
    const Count *a = left, *b = right;
    return ORDER(a->key, b->key);
}

static Terms weigh(Arena *arena, TermCounter *counter)
{
    float dilution = 1 - BM25_B + BM25_B * counter->length / TYPICAL_LENGTH;
    vec_each(each, &counter->counts) {
        float frequency = each->in_title + each->in_posts / dilution;
        float share = (each->in_title > 0 ? TITLE_SHARE : 0) +
                      (1 - TITLE_SHARE) * frequency / (frequency + BM25_K1);
        each->impact = (uint8_t)ceilf((IMPACT_MAX - 1) * share);
    }
    Count *counts = counter->counts.items;
    size_t count = MIN(counter->counts.count, THREAD_MAX_TERMS);
    if (count < counter->counts.count)
        SORT(counts, counter->counts.count, by_impact);
    SORT(counts, count, by_key);

    Key *keys = ARENA_NEW(arena, Key, count);
    uint8_t *impacts = ARENA_NEW(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = counts[i].key;
        impacts[i] = counts[i].impact;
    }
    return (Terms){keys, impacts, count};
}

Terms terms_of(Arena *arena, const Topic *topic, const PostText *texts, const Post *answer)
{
    TermCounter counter = {0};
    count_title(&counter, topic->title);
    for (size_t i = 0; i < topic->post_count; i++)
        if (i == 0 || texts[i].post == answer)
            count_post(&counter, &texts[i], true);
    for (size_t i = 1; i < topic->post_count; i++)
        if (texts[i].post != answer)
            count_post(&counter, &texts[i], false);

    Terms terms = weigh(arena, &counter);
    vec_free(&counter.counts);
    vec_free(&counter.words);
    map_free(&counter.places);
    return terms;
}

Sketch sketch_of(Str text)
{
    Words words = {0};
    words_read(&words, utf8_truncate(text, SKETCH_MAX_BYTES));
    Key least[SKETCH_SIZE] = {0};
    for (size_t i = 0; i < words.count; i++) {
        Key pair = key_of_pair(i ? words.items[i - 1].key : 0, words.items[i].key);
        for (size_t j = 0; j < SKETCH_SIZE; j++)
            least[j] = MIN(key_of_pair(pair, j), i ? least[j] : UINT32_MAX);
    }
    vec_free(&words);

    Sketch sketch;
    for (size_t j = 0; j < SKETCH_SIZE; j++)
        sketch.hashes[j] = (uint16_t)least[j];
    return sketch;
}

bool sketch_is_empty(const Sketch *sketch)
{
    return sketch_agreement(sketch, &(Sketch){0}) == SKETCH_SIZE;
}

size_t sketch_agreement(const Sketch *a, const Sketch *b)
{
    size_t agreed = 0;
    for (size_t i = 0; i < SKETCH_SIZE; i++)
        agreed += a->hashes[i] == b->hashes[i];
    return agreed;
}
