/* Which of the known fixes an answer proposes. */
#include "trace/catalogue/tables.h"

#include "base/vec.h"

/* An answer makes its point early; what follows is mostly listings. */
#define ANSWER_HEAD (4 * KIB)

typedef struct {
    const char *at;
    uint16_t fix;
} Mention;

static int compare_mentions(const void *left, const void *right)
{
    const Mention *a = left, *b = right;
    return a->at != b->at ? ORDER(a->at, b->at) : ORDER(a->fix, b->fix);
}

static bool applies_to(const FixEntry *entry, const Kind *kind)
{
    for (size_t i = 0; i < entry->kind_count; i++)
        if (entry->kinds[i] == kind->number)
            return true;
    return !entry->kind_count;
}

static bool is_among(const Fix *fix, const Fix *const *fixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fixes[i] == fix)
            return true;
    return false;
}

size_t catalogue_find_fixes(const Kind *kind, Str answer, const Fix **fixes, size_t room)
{
    answer = str_take(answer, ANSWER_HEAD);
    RuleSet candidates;
    prefilter_scan(&catalogue_tables.fix_prefilter, answer, &candidates);

    VEC(Mention) mentions = {0};
    for (size_t i = 0; rule_set_seek(&candidates, &i); i++) {
        const FixRule *rule = &catalogue_tables.fix_rules[i];
        Match match;
        if (applies_to(&catalogue_tables.fixes[rule->fix], kind) &&
            regex_find(rule->pattern, answer, &match))
            vec_push(&mentions, (Mention){match.groups[0].ptr, rule->fix});
    }
    SORT(mentions.items, mentions.count, compare_mentions);

    size_t count = 0;
    vec_each(mention, &mentions) {
        const FixEntry *entry = &catalogue_tables.fixes[mention->fix];
        if (count < room && !is_among(&entry->fix, fixes, count) &&
            !any_matches(entry->unless, answer))
            fixes[count++] = &entry->fix;
    }
    vec_free(&mentions);
    return count;
}
