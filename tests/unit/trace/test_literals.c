/* The finder of literals agrees with a plain search. */
#include "base/buf.h"
#include "trace/literals.h"
#include "unit.h"

#define LITERALS 40

/* Few letters, so that literals overlap and share their grams. */
static void fill(char *text, size_t len, unsigned *seed)
{
    for (size_t i = 0; i < len; i++)
        text[i] = "aaAbb0"[rand_r(seed) % 6];
}

static bool stands_at(const Literal *literal, Str text, size_t at)
{
    Str there = str_take(str_skip(text, at), literal->text.len);
    return literal->ignores_case ? str_equal_nocase(there, literal->text)
                                 : str_equal(there, literal->text);
}

/* Returns how many hits there were. */
static size_t check_hits(LiteralSet *set, Str text)
{
    size_t expected = 0, found = 0;
    for (size_t at = 0; at < text.len; at++)
        for (size_t i = 0; i < set->count; i++)
            expected += stands_at(&set->items[i], text, at);
    size_t last = 0;
    for (LiteralHit hit = {0}; literals_next(set, text, &hit); found++) {
        assert_true(stands_at(&set->items[hit.index], text, hit.start));
        assert_int_equal(hit.end - hit.start, set->items[hit.index].text.len);
        assert_true(!set->is_ordered || !found || hit.start * LITERALS + hit.index > last);
        last = hit.start * LITERALS + hit.index;
    }
    assert_int_equal(found, expected);
    return found;
}

TEST(every_place_of_every_literal_is_found_once)
{
    static char texts[LITERALS][12];
    static Literal literals[LITERALS];
    static LiteralSet any_order = {literals, LITERALS}, in_order = {literals, LITERALS, true};
    unsigned seed = 1;
    for (size_t i = 0; i < LITERALS; i++) {
        literals[i] = (Literal){{texts[i], 4 + i % 8}, i % 3};
        fill(texts[i], literals[i].text.len, &seed);
    }
    size_t hits = 0;
    for (size_t round = 0; round < 2000; round++) {
        size_t len = 1 + round % 70;
        char *text = malloc(len); /* of its exact size, for the sanitizer */
        require(text);
        fill(text, len, &seed);
        hits += check_hits(&any_order, (Str){text, len}) + check_hits(&in_order, (Str){text, len});
        free(text);
    }
    assert_true(hits > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_place_of_every_literal_is_found_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
