/* The prefilter may pass too much, but never hide a match. */
#include "failures.h"
#include "trace/catalogue/examples.h"
#include "trace/catalogue/tables.h"

static bool is_candidate(const RuleSet *candidates, size_t rule)
{
    size_t next = rule;
    return rule_set_seek(candidates, &next) && next == rule;
}

static void assert_passed(const RuleSet *candidates, size_t rule, Regex *pattern, Str text)
{
    if (pattern && !is_candidate(candidates, rule) && regex_find(pattern, text, NULL))
        fail_msg("%s is hidden from: " STR_FMT, pattern->pattern, STR_ARG(text));
}

static void assert_nothing_hidden(Str text)
{
    const Tables *tables = &catalogue_tables;
    RuleSet candidates;
    prefilter_scan(&tables->kind_prefilter, text, &candidates);
    for (size_t i = 0; i < tables->kind_rule_count; i++)
        assert_passed(&candidates, i, tables->kind_rules[i].rule.text, text);
    prefilter_scan(&tables->line_prefilter, text, &candidates);
    for (size_t i = 0; i < tables->line_rule_count; i++)
        assert_passed(&candidates, i, tables->line_rules[i].text, text);
    prefilter_scan(&tables->fix_prefilter, text, &candidates);
    for (size_t i = 0; i < tables->fix_rule_count; i++)
        assert_passed(&candidates, i, tables->fix_rules[i].pattern, text);
}

TEST(no_rule_is_hidden_from_an_example_that_it_matches)
{
    const CatalogueExamples lists[] = {kind_examples, failing_lines, healthy_lines, fix_examples};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            assert_nothing_hidden(lists[i].items[j].text);
}

/* Each piece is a heap block of its exact size, so that the sanitizer sees a read past either end.
 */
TEST(a_literal_cut_at_either_end_is_not_read_past_it)
{
    Str whole = S("ILLEGAL MEMORY ACCESS");
    for (size_t from = 0; from < whole.len; from++) {
        for (size_t len = 1; from + len <= whole.len; len++) {
            char *piece = malloc(len);
            require(piece);
            memcpy(piece, whole.ptr + from, len);
            assert_int_equal(candidates_of((Str){piece, len})->used_words != 0, len == whole.len);
            free(piece);
        }
    }
}

TEST(candidates_come_in_order_across_words)
{
    RuleSet candidates = {0};
    const uint32_t expected[] = {0, 63, 130, PREFILTER_MAX_RULES - 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        rule_set_add(&candidates, expected[i]);
    size_t rule = 0;
    for (size_t i = 0; i < COUNT_OF(expected); i++, rule++) {
        assert_true(rule_set_seek(&candidates, &rule));
        assert_int_equal(rule, expected[i]);
    }
    assert_false(rule_set_seek(&candidates, &rule));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_rule_is_hidden_from_an_example_that_it_matches),
        cmocka_unit_test(a_literal_cut_at_either_end_is_not_read_past_it),
        cmocka_unit_test(candidates_come_in_order_across_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
