/* Much of every log comes here, so a search has three steps, each far rarer than the last.
 * A *run* is a part of a phrase between stars, and a *gram* is four or eight bytes of text.
 *
 *   1. The screens. A line that holds a run of 15 bytes has one of that run's eight grams at an
 *      offset divisible by eight, so only those offsets are looked up. Shorter runs have screens
 *      with shorter steps, which cost nothing while no phrase needs them.
 *   2. Each phrase is filed under the gram that the fewest others have. Every offset is looked up.
 *   3. The phrases so found are tried, each once. Taking each run where it first occurs is always
 *      right, so nothing backtracks. */
#include "notes/phrase_set.h"

#include "base/map.h"
#include "base/vec.h"
#include "trace/input/digits.h"
#include "trace/input/fold.h"

#include <assert.h>
#include <utf8proc.h>

#define FILTER_BITS 18
#define FILED_GRAM sizeof(uint32_t)
#define LOWER_CASE_BITS 0x2020202020202020U /* merges some punctuation too, which step 3 undoes */
#define HIGH_BITS 0x8080808080808080U
#define NO_PHRASE MAP_ABSENT

typedef struct {
    uint64_t words[((size_t)1 << FILTER_BITS) / 64];
    bool is_used;
} GramFilter;

typedef struct {
    size_t gram, step;
} ScreenShape;

static const ScreenShape screen_shapes[] = {{8, 8}, {4, 4}, {4, 1}};

typedef struct {
    Str text;      /* in lower case */
    uint32_t next; /* the next that is filed in the same place */
} FiledPhrase;

struct PhraseSet {
    PhraseSet *zeroed; /* the same phrases with every digit made a 0; NULL in that set itself */
    Arena arena;
    FiledPhrase *phrases;
    size_t count;
    GramFilter screens[COUNT_OF(screen_shapes)], filed_grams;
    Map first_by_gram;
    uint32_t first_without_gram; /* of those whose runs are all too short to be filed */
    bool has_cased_letters;      /* beyond ASCII */
};

static inline uint64_t gram_at(const char *bytes, size_t length)
{
    uint64_t gram = 0;
    memcpy(&gram, bytes, length);
    return gram | LOWER_CASE_BITS;
}

/* A gram has two bits. With one, most lines would pass by chance. */
static inline size_t bit_of(uint64_t gram, size_t which)
{
    static const uint64_t odd[] = {0x9E3779B97F4A7C15U, 0xC2B2AE3D27D4EB4FU};
    return (gram * odd[which]) >> (64 - FILTER_BITS);
}

static inline bool has_bit(const GramFilter *filter, size_t bit)
{
    return filter->words[bit / 64] >> bit % 64 & 1;
}

static inline bool filter_has(const GramFilter *filter, uint64_t gram)
{
    return __builtin_expect(has_bit(filter, bit_of(gram, 0)), 0) &&
           has_bit(filter, bit_of(gram, 1));
}

static void filter_add(GramFilter *filter, uint64_t gram)
{
    for (size_t i = 0; i < 2; i++)
        filter->words[bit_of(gram, i) / 64] |= (uint64_t)1 << bit_of(gram, i) % 64;
    filter->is_used = true;
}

static bool is_ascii(Str text)
{
    uint64_t seen = 0;
    for (; text.len >= sizeof seen; text = str_skip(text, sizeof seen))
        seen |= gram_at(text.ptr, sizeof seen);
    return !((seen | (text.len ? gram_at(text.ptr, text.len) : 0)) & HIGH_BITS);
}

/* Returns whether a letter beyond ASCII had two cases. */
static bool add_in_lower_case(Buf *out, Str text)
{
    bool is_cased = false;
    char *start = buf_reserve(out, 2 * text.len), *end = start;
    for (size_t at = 0; at < text.len;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t size = text.ptr[at] & 0x80
                                    ? utf8proc_iterate((const uint8_t *)text.ptr + at,
                                                       (utf8proc_ssize_t)(text.len - at), &point)
                                    : 0;
        if (size <= 0) {
            *end++ = to_lower(text.ptr[at++]);
            continue;
        }
        utf8proc_int32_t upper = utf8proc_toupper(point), lower = utf8proc_tolower(upper);
        is_cased |= upper != lower;
        end += utf8proc_encode_char(lower, (uint8_t *)end);
        at += (size_t)size;
    }
    buf_cut(out, out->len + (size_t)(end - start));
    return is_cased;
}

/* Searching. */

static inline bool passes(const PhraseSet *set, size_t screen, Str line)
{
    ScreenShape shape = screen_shapes[screen];
    if (!set->screens[screen].is_used)
        return false;
    for (size_t at = 0; at + shape.gram <= line.len; at += shape.step)
        if (filter_has(&set->screens[screen], gram_at(line.ptr + at, shape.gram)))
            return true;
    return false;
}

static bool holds_phrase(Str lowered, Str phrase)
{
    while (phrase.len) {
        Str run = str_cut(&phrase, '*');
        size_t at = run.len ? str_find(lowered, run) : 0;
        if (at == STR_NOT_FOUND)
            return false;
        lowered = str_skip(lowered, at + run.len);
    }
    return true;
}

typedef struct {
    Str line;
    Buf lowered; /* once a phrase is tried */
    bool *holds;
    bool has_match;
} PhraseSearch;

static void try_phrases(const PhraseSet *set, uint32_t first, PhraseSearch *search)
{
    for (uint32_t i = first; i != NO_PHRASE; i = set->phrases[i].next) {
        if (search->has_match && !search->holds)
            return;
        if (!search->lowered.len)
            add_in_lower_case(&search->lowered, search->line);
        if (!holds_phrase(buf_str(&search->lowered), set->phrases[i].text))
            continue;
        search->has_match = true;
        if (search->holds)
            search->holds[i] = true;
    }
}

__attribute__((noinline)) static void try_filed(const PhraseSet *set, Str line,
                                                PhraseSearch *search)
{
    uint64_t tried[MAX_PHRASES / 64 + 1];
    memset(tried, 0, (set->count / 64 + 1) * sizeof *tried);
    for (size_t at = 0; at + FILED_GRAM <= line.len; at++) {
        uint64_t gram = gram_at(line.ptr + at, FILED_GRAM);
        uint32_t first =
            filter_has(&set->filed_grams, gram) ? map_get(&set->first_by_gram, gram) : NO_PHRASE;
        if (first == NO_PHRASE || tried[first / 64] >> first % 64 & 1)
            continue;
        tried[first / 64] |= (uint64_t)1 << first % 64;
        try_phrases(set, first, search);
    }
}

bool phrase_set_search(const PhraseSet *set, Str line, bool *holds)
{
    PhraseSearch search = {.line = line, .holds = holds};
    if (set->has_cased_letters && !is_ascii(line)) {
        add_in_lower_case(&search.lowered, line);
        line = buf_str(&search.lowered);
    }
    if (passes(set, 0, line) || passes(set, 1, line) || passes(set, 2, line))
        try_filed(set, line, &search);
    if (set->first_without_gram != NO_PHRASE)
        try_phrases(set, set->first_without_gram, &search);
    if (search.lowered.data)
        buf_free(&search.lowered);
    return search.has_match;
}

bool phrase_set_may_match(const PhraseSet *set, Str template)
{
    return phrase_set_search(set->zeroed, template, NULL);
}

/* Building. */

static void count_grams(Map *counts, Str phrase)
{
    for (size_t at = 0; at + FILED_GRAM <= phrase.len; at++) {
        uint64_t gram = gram_at(phrase.ptr + at, FILED_GRAM);
        uint32_t count = map_get(counts, gram);
        map_put(counts, gram, count == MAP_ABSENT ? 1 : count + 1);
    }
}

/* The `length` bytes of one run whose grams the phrases share least. NULL if no run is so long. */
static const char *rarest_part(const Map *counts, Str phrase, size_t length)
{
    const char *rarest = NULL;
    uint64_t least = UINT64_MAX;
    while (phrase.len) {
        Str run = str_cut(&phrase, '*');
        for (size_t at = 0; at + length <= run.len; at++) {
            uint64_t shared = 0;
            for (size_t i = at; i + FILED_GRAM <= at + length; i++)
                shared += map_get(counts, gram_at(run.ptr + i, FILED_GRAM));
            rarest = shared < least ? run.ptr + at : rarest;
            least = MIN(least, shared);
        }
    }
    return rarest;
}

static void add_to_a_screen(PhraseSet *set, const Map *counts, Str phrase)
{
    const char *part = NULL;
    for (size_t screen = 0; !part && screen < COUNT_OF(screen_shapes); screen++) {
        ScreenShape shape = screen_shapes[screen];
        part = rarest_part(counts, phrase, shape.gram + shape.step - 1);
        for (size_t at = 0; part && at < shape.step; at++)
            filter_add(&set->screens[screen], gram_at(part + at, shape.gram));
    }
}

static void file_phrase(PhraseSet *set, const Map *counts, uint32_t number)
{
    FiledPhrase *phrase = &set->phrases[number];
    const char *part = rarest_part(counts, phrase->text, FILED_GRAM);
    if (!part) {
        phrase->next = set->first_without_gram;
        set->first_without_gram = number;
        return;
    }
    uint64_t gram = gram_at(part, FILED_GRAM);
    phrase->next = map_get(&set->first_by_gram, gram);
    map_put(&set->first_by_gram, gram, number);
    filter_add(&set->filed_grams, gram);
    add_to_a_screen(set, counts, phrase->text);
}

/* As the analyser cleans a line, so that a phrase with curly quotes finds straight ones. */
static Str cleaned(Str phrase, Buf *scratch)
{
    return str_trim(fold_characters(phrase, scratch));
}

size_t phrase_characters(Str phrase)
{
    Buf scratch = {0};
    size_t count = 0;
    phrase = cleaned(phrase, &scratch);
    for (size_t i = 0; i < phrase.len; i++)
        count += phrase.ptr[i] != '*' && (phrase.ptr[i] & 0xC0) != 0x80;
    buf_free(&scratch);
    return count;
}

static PhraseSet *build(const Str *phrases, size_t count)
{
    assert(count <= MAX_PHRASES);
    PhraseSet *set = xcalloc(1, sizeof *set);
    set->phrases = ARENA_NEW(&set->arena, FiledPhrase, count);
    set->first_without_gram = NO_PHRASE;
    Map counts = {0};
    for (size_t i = 0; i < count; i++) {
        if (!phrases[i].len)
            continue;
        Buf scratch = {0}, lowered = {0};
        set->has_cased_letters |= add_in_lower_case(&lowered, cleaned(phrases[i], &scratch));
        set->phrases[i].text = buf_finish(&lowered, &set->arena);
        set->count = i + 1;
        count_grams(&counts, set->phrases[i].text);
        buf_free(&scratch);
    }
    for (uint32_t i = 0; i < set->count; i++)
        if (set->phrases[i].text.len)
            file_phrase(set, &counts, i);
    map_free(&counts);
    if (set->count)
        return set;
    phrase_set_free(set);
    return NULL;
}

PhraseSet *phrase_set_new(const Str *phrases, size_t count)
{
    PhraseSet *set = build(phrases, count);
    if (!set)
        return NULL;
    Str *zeroed = ARENA_NEW(&set->arena, Str, count);
    Buf scratch = {0};
    for (size_t i = 0; i < count; i++)
        zeroed[i] = arena_str(&set->arena, digits_zeroed(phrases[i], &scratch));
    buf_free(&scratch);
    set->zeroed = build(zeroed, count);
    return set;
}

void phrase_set_free(PhraseSet *set)
{
    if (!set)
        return;
    phrase_set_free(set->zeroed);
    map_free(&set->first_by_gram);
    arena_free(&set->arena);
    free(set);
}
