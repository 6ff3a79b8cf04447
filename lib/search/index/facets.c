#include "search/index/facets.h"

#include "search/index/prior.h"

#define SOURCE_BITS 0xFFFFFFFF00000000U
#define KIND_SHIFT 16
#define KIND_BITS ((uint64_t)UINT16_MAX << KIND_SHIFT)

#define TITLE_MAX_BYTES 512

uint32_t title_hash(Str title)
{
    char letters[TITLE_MAX_BYTES];
    size_t count = 0;
    for (size_t i = 0; i < title.len && count < sizeof letters; i++) {
        if (str_starts_with(str_skip(title, i), S("\xE2\x80"))) /* curly quotes, and dashes */
            i += 2;
        else if (is_alnum(title.ptr[i]) || (unsigned char)title.ptr[i] > INT8_MAX)
            letters[count++] = to_lower(title.ptr[i]);
    }
    return (uint32_t)hash_str((Str){letters, count}, 0);
}

FacetFilter facet_filter(Str source, const Kind *kind, bool resolved_only)
{
    return (FacetFilter){
        .mask = (source.len ? SOURCE_BITS : 0) | (kind ? KIND_BITS : 0),
        .value = (source.len ? hash_str(source, 0) & SOURCE_BITS : 0) |
                 (kind ? (uint64_t)kind->number << KIND_SHIFT : 0),
        .resolved_only = resolved_only,
    };
}

/* Strangers often give their threads the same title, so the questions must agree too; and where
 * there is no question, the answers. */
static uint32_t question_hash(const Thread *thread, uint32_t title)
{
    Str sketch = {(const char *)&thread->sketch, sizeof thread->sketch};
    return (uint32_t)hash_str(sketch_is_empty(&thread->sketch) ? thread->answer.excerpt : sketch,
                              title);
}

Facets facets_of(const Thread *thread)
{
    uint64_t fields = facet_filter(thread->source, thread->kind, false).value |
                      (is_resolved(thread) ? FACET_RESOLVED : 0);
    uint32_t title = title_hash(thread->title);
    return (Facets){fields | (uint8_t)(thread_prior(thread) * UINT8_MAX), title,
                    question_hash(thread, title)};
}
