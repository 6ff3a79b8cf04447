#include "trace/parse/clues.h"

#include "base/vec.h"
#include "trace/input/digits.h"
#include "trace/job/events.h"
#include "trace/parse/labels.h"
#include "trace/parse/markers.h"

#include <pthread.h>

/* A word's tag is its reader's number, and then its place among that reader's words. */
enum { FOR_MARKERS, FOR_EVENTS, FOR_CATALOGUE, FOR_LABELS };
#define PLACE_BITS 16

static VEC(Literal) words;
static LiteralSet all_words;

static void add_words(uint32_t reader, const LiteralSet *set)
{
    static Arena texts;
    Buf zeroed = {0};
    for (size_t i = 0; i < set->count; i++) {
        Literal word = set->items[i];
        Str text = digits_zeroed(word.text, &zeroed);
        word.text = str_equal(text, word.text) ? word.text : arena_str(&texts, text);
        word.tag = reader << PLACE_BITS | (uint32_t)i;
        vec_push(&words, word);
    }
    buf_free(&zeroed);
}

static void gather_words(void)
{
    add_words(FOR_MARKERS, &marker_anchors);
    add_words(FOR_EVENTS, &event_keywords);
    add_words(FOR_CATALOGUE, catalogue_line_prefilter()->literals);
    add_words(FOR_LABELS, &type_labels);
    all_words.items = words.items;
    all_words.count = words.count;
}

static void add_anchor(Clues *clues, const LiteralHit *hit, unsigned anchor)
{
    Span *span = &clues->anchors;
    span->start = span->end ? MIN(span->start, (uint32_t)hit->start) : (uint32_t)hit->start;
    span->end = MAX(span->end, (uint32_t)hit->end);
    clues->beginnings += marker_may_begin(anchor);
}

Clues clues_find(Arena *arena, Str text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, gather_words);
    const Prefilter *catalogue = catalogue_line_prefilter();
    Clues clues = {.rules = &catalogue->unfiltered};
    RuleSet *rules = NULL;
    for (LiteralHit hit = {0}; literals_next(&all_words, text, &hit);) {
        uint32_t tag = words.items[hit.index].tag, place = tag % (1U << PLACE_BITS);
        switch (tag >> PLACE_BITS) {
        case FOR_MARKERS:
            add_anchor(&clues, &hit, place);
            break;
        case FOR_EVENTS:
            clues.events |= (uint64_t)(hit.end <= EVENT_REACH) << place;
            break;
        case FOR_CATALOGUE:
            if (!rules)
                clues.rules = rules = arena_copy(arena, clues.rules, sizeof *rules);
            rule_set_add(rules, catalogue->literals->items[place].tag);
            break;
        default:
            clues.has_label = true;
        }
    }
    return clues;
}
