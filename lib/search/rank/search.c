/* A total and a next page need every match, so this reads the words' lists whole. It orders the
 * matches by their facets, and fetches only the threads of the page. */
#include "search/rank/search.h"

#include "search/index/snapshot.h"
#include "search/rank/hits.h"
#include "search/rank/word_query.h"

/* The share of the query's weight that a match must have. */
#define LEAST_FOUND 0.3F

/* Scores above this are for the threads whose title is the query. */
#define EXACT_TITLE_FLOOR 0.95F

/* A thread's WordMatch while it is added up, in these parts of 1. */
#define WHOLE 0xFF00

typedef struct {
    uint16_t found, score;
} Tally;

typedef struct {
    Ref ref;
    float score;
    bool has_all_words;
} Found;

typedef struct {
    const View *threads;
    WordQuery query;
    uint32_t title;
    FacetFilter filter;
    VEC(Found) found;
    Map copies; /* from a question to its place in `found` */
} WordSearch;

static const Facets *facets_at(const View *threads, Ref ref)
{
    return &threads->parts[ref >> PLACE_BITS].segment->facets[ref & PLACE_MASK];
}

static uint64_t id_at(const View *threads, Ref ref)
{
    return threads->parts[ref >> PLACE_BITS].segment->orders[ref & PLACE_MASK];
}

static bool comes_before(const View *threads, const Found *a, const Found *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    if (facets_source(*facets_at(threads, a->ref)) == facets_source(*facets_at(threads, b->ref)))
        return id_at(threads, a->ref) < id_at(threads, b->ref);
    return str_compare(thread_at(threads, a->ref)->source, thread_at(threads, b->ref)->source) < 0;
}

/* Of a question that was posted twice, only the better stays. */
static void add_found(WordSearch *search, Found found, const Facets *facets)
{
    uint64_t question = hash_pair(facets->title, facets->question);
    uint32_t copy = map_get(&search->copies, question);
    if (copy >= search->found.count) {
        map_put(&search->copies, question, (uint32_t)search->found.count);
        vec_push(&search->found, found);
    } else if (comes_before(search->threads, &found, &search->found.items[copy])) {
        search->found.items[copy] = found;
    }
}

/* Returns what a thread with all the words has found. */
static uint16_t add_up_words(const WordQuery *query, const Segment *segment, Tally *tallies)
{
    uint16_t all = 0;
    for (size_t i = 0; i < query->count; i++) {
        uint16_t weight = (uint16_t)(1 + WHOLE * query->words[i].weight / query->total_weight);
        for (PostingReader list = segment_postings(segment, query->words[i].key); list.left;) {
            Posting posting = posting_read(&list);
            Tally *tally = &tallies[posting_place(posting)];
            tally->found += weight;
            tally->score += (uint16_t)(weight * posting_impact(posting) / IMPACT_MAX);
        }
        all += weight;
    }
    return all;
}

static void search_part(WordSearch *search, Ref part_number)
{
    const Part *part = &search->threads->parts[part_number];
    Tally *tallies = xcalloc(part->segment->count, sizeof *tallies);
    uint16_t all = add_up_words(&search->query, part->segment, tallies);
    for (uint32_t place = 0; place < part->segment->count; place++) {
        Tally tally = tallies[place];
        if (tally.found < (uint16_t)(LEAST_FOUND * WHOLE) ||
            !part_passes(part, place, search->filter))
            continue;
        const Facets *facets = &part->segment->facets[place];
        WordMatch match = {(float)tally.found / UINT16_MAX, (float)tally.score / UINT16_MAX};
        float score = word_match_value(match) * facets_prior(*facets);
        score = facets->title == search->title ? EXACT_TITLE_FLOOR + (1 - EXACT_TITLE_FLOOR) * score
                                               : EXACT_TITLE_FLOOR * score;
        bool has_all_words = tally.found == all && all >= WHOLE;
        add_found(search, (Found){part_number << PLACE_BITS | place, score, has_all_words}, facets);
    }
    free(tallies);
}

/* Every score shifts a little as threads arrive, so the last hit is placed by today's score. */
static SearchPlace place_today(WordSearch *search, SearchPlace place)
{
    Record name = thread_name(place.source, place.id);
    Ref ref = view_find(search->threads, &name);
    vec_each(found, &search->found)
        if (found->ref == ref)
            place.score = found->score;
    return place;
}

static bool is_after(const View *threads, const Found *found, const SearchPlace *place)
{
    if (found->score != place->score)
        return found->score < place->score;
    const Thread *thread = thread_at(threads, found->ref);
    int by_source = str_compare(thread->source, place->source);
    return by_source ? by_source > 0 : thread->id > place->id;
}

/* Fills `best` in order, and returns how many there are. */
static size_t take_best(WordSearch *search, const SearchPlace *after, Found *best, size_t room)
{
    size_t count = 0;
    vec_each(found, &search->found) {
        if ((count == room && !comes_before(search->threads, found, &best[room - 1])) ||
            (after && !is_after(search->threads, found, after)))
            continue;
        count = MIN(count + 1, room);
        size_t at = count - 1;
        for (; at && comes_before(search->threads, found, &best[at - 1]); at--)
            best[at] = best[at - 1];
        best[at] = *found;
    }
    return count;
}

SearchPage search_words(Arena *arena, const Snapshot *snapshot, Str words, RankOptions options,
                        const SearchPlace *after)
{
    WordSearch search = {
        .threads = &snapshot->threads,
        .title = title_hash(words),
        .filter = filter_of(&options),
    };
    word_query_read(&search.query, search.threads, words);
    for (Ref part = 0; search.query.count && part < search.threads->part_count; part++)
        search_part(&search, part);

    SearchPlace place = after ? place_today(&search, *after) : (SearchPlace){0};
    Found *best = ARENA_NEW(arena, Found, options.limit + 1);
    size_t count = take_best(&search, after ? &place : NULL, best, options.limit + 1);
    Hit *hits = ARENA_NEW(arena, Hit, count);
    for (size_t i = 0; i < count; i++) {
        hits[i] = (Hit){thread_at(search.threads, best[i].ref), best[i].score, MATCH_RELATED};
        hit_add_words_reason(&hits[i], best[i].has_all_words);
    }
    SearchPage page = {
        {hits, MIN(count, options.limit)}, search.found.count, count > options.limit};
    vec_free(&search.found);
    map_free(&search.copies);
    return page;
}
