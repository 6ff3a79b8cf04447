#include "search/rank/hits.h"

FacetFilter filter_of(const RankOptions *options)
{
    return facet_filter(options->source, options->kind, options->resolved_only);
}

void hit_add_reason(Hit *hit, const char *reason)
{
    if (hit->reason_count < HIT_MAX_REASONS)
        hit->reasons[hit->reason_count++] = reason;
}

void hit_add_words_reason(Hit *hit, bool has_all_words)
{
    hit_add_reason(hit, has_all_words ? "all the words" : "some of the words");
}

static bool ranks_above(const Hit *a, const Hit *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    int by_source = str_compare(a->thread->source, b->thread->source);
    return by_source ? by_source < 0 : a->thread->id < b->thread->id;
}

/* Strangers often give their threads the same title, an error's, so the questions must agree too;
 * and where there is no question, the answers. */
static bool is_cross_post(const Thread *a, const Thread *b)
{
    if (sketch_agreement(&a->sketch, &b->sketch) < SKETCH_SIZE * 3 / 4 ||
        !str_equal_nocase(a->title, b->title))
        return false;
    return !sketch_is_empty(&a->sketch) || str_equal(a->answer.excerpt, b->answer.excerpt);
}

/* An issue and its duplicates all give one answer. */
static bool share_an_answer(const Thread *a, const Thread *b)
{
    return (a->answered_in ? a->answered_in : a->id) == (b->answered_in ? b->answered_in : b->id) &&
           str_equal(a->source, b->source);
}

size_t hits_choose(Hit *hits, size_t count, size_t limit)
{
    size_t chosen = 0;
    for (size_t next = 0; next < count && chosen < limit; next++) {
        size_t best = next;
        for (size_t i = next + 1; i < count; i++)
            if (ranks_above(&hits[i], &hits[best]))
                best = i;
        Hit hit = hits[best];
        hits[best] = hits[next];

        bool is_new = true;
        for (size_t i = 0; i < chosen && is_new; i++)
            is_new = !is_cross_post(hits[i].thread, hit.thread) &&
                     !share_an_answer(hits[i].thread, hit.thread);
        if (is_new)
            hits[chosen++] = hit;
    }
    return chosen;
}

const char *match_name(MatchLevel match)
{
    static const char *const names[] = {
        [MATCH_RELATED] = "related",
        [MATCH_SAME_KIND] = "same_kind",
        [MATCH_SAME_ERROR] = "same_error",
    };
    return names[match];
}
