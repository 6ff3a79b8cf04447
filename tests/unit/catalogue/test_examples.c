/* Every example in lib/trace/catalogue/kinds is a test. Each test reports all of its misses before
 * it fails.
 */
#include "base/regex.h"
#include "failures.h"
#include "trace/catalogue/examples.h"
#include "trace/catalogue/tables.h"

static bool is_wrong(const CatalogueExample *example, const char *found)
{
    if (str_equal(example->id, str_from(found)))
        return false;
    print_error(STR_FMT ", not %s: " STR_FMT "\n", STR_ARG(example->id), found,
                STR_ARG(example->text));
    return true;
}

static const char *kind_of(Str text, Str frame)
{
    Arena arena = {0};
    const char *id = catalogue_classify(error_of(&arena, text, frame)).kind->id;
    arena_free(&arena);
    return id;
}

static const char *kind_of_line(Str line)
{
    size_t start;
    return catalogue_spots_error(line, candidates_of(line), &start)
               ? kind_of(str_skip(line, start), S(""))
               : "none";
}

TEST(every_pattern_compiles)
{
    regex_prepare_all();
    for (size_t i = 0; i < catalogue_tables.line_rule_count; i++)
        assert_non_null(catalogue_tables.line_rules[i].text->compiled);
}

TEST(each_example_has_its_kind)
{
    size_t misses = 0;
    for (size_t i = 0; i < kind_examples.count; i++) {
        const CatalogueExample *example = &kind_examples.items[i];
        misses += is_wrong(example, kind_of(example->text, example->frame));
    }
    assert_int_equal(misses, 0);
}

/* Whether `advice` holds all that stands between the placeholders of `wording`. */
static bool is_worded_from(Str advice, Str wording)
{
    while (wording.len) {
        if (!str_contains(advice, str_cut(&wording, '{')))
            return false;
        str_cut(&wording, '}');
    }
    return true;
}

static Diagnosis explained_example(Arena *arena, size_t number)
{
    const CatalogueExample *example = &kind_examples.items[number];
    return explained(arena, error_of(arena, example->text, example->frame), 1);
}

/* A case that no example reaches is hidden by an earlier one, or quotes a fact that nothing gives.
 */
TEST(each_case_of_advice_is_reached)
{
    Arena arena = {0};
    size_t misses = 0;
    for (size_t kind = 0; kind < kind_count(); kind++) {
        const KindEntry *entry = &catalogue_tables.kinds[kind];
        bool *reached = ARENA_NEW(&arena, bool, entry->case_count);
        for (size_t i = 0; i < kind_examples.count; i++) {
            if (!str_equal(kind_examples.items[i].id, str_from(entry->kind.id)))
                continue;
            Diagnosis diagnosis = explained_example(&arena, i);
            for (size_t j = 0; j < entry->case_count; j++)
                reached[j] |= is_worded_from(diagnosis.advice[0], entry->cases[j].say);
        }
        for (size_t j = 0; j < entry->case_count; j++) {
            if (!reached[j])
                print_error("%s: no example reaches %s\n", entry->kind.id, entry->cases[j].say.ptr);
            misses += !reached[j];
        }
    }
    arena_free(&arena);
    assert_int_equal(misses, 0);
}

TEST(each_fact_comes_from_some_example)
{
    Arena arena = {0};
    bool *given = ARENA_NEW(&arena, bool, fact_spec_count());
    for (size_t i = 0; i < kind_examples.count; i++) {
        Diagnosis diagnosis = explained_example(&arena, i);
        for (size_t j = 0; j < diagnosis.fact_count; j++)
            given[diagnosis.facts[j].spec - fact_spec_at(0)] = true;
    }
    size_t misses = 0;
    for (size_t i = 0; i < fact_spec_count(); i++) {
        if (!given[i])
            print_error("no example gives %s\n", fact_spec_at(i)->key);
        misses += !given[i];
    }
    arena_free(&arena);
    assert_int_equal(misses, 0);
}

static void assert_lines(CatalogueExamples lines)
{
    size_t misses = 0;
    for (size_t i = 0; i < lines.count; i++)
        misses += is_wrong(&lines.items[i], kind_of_line(lines.items[i].text));
    assert_int_equal(misses, 0);
}

TEST(failing_lines_are_spotted_and_have_their_kind)
{
    assert_lines(failing_lines);
}

TEST(healthy_lines_raise_no_alarm)
{
    assert_lines(healthy_lines);
}

TEST(a_mark_makes_a_tools_error_of_no_healthy_line)
{
    for (size_t i = 0; i < marked_lines.count; i++) {
        Str line = marked_lines.items[i].text;
        assert_true(candidates_of(line)->used_words);
        assert_true(catalogue_spots_tool_error(line, line, candidates_of(line)).words.len);
    }
    for (size_t i = 0; i < healthy_lines.count; i++) {
        Str line = healthy_lines.items[i].text;
        assert_str(catalogue_spots_tool_error(S(""), line, candidates_of(line)).words, "");
    }
}

static bool proposes_for_some_kind(Str answer, const Fix *fix)
{
    for (size_t kind = 0; kind < kind_count(); kind++) {
        const Fix *found[8];
        size_t count = catalogue_find_fixes(kind_at(kind), answer, found, COUNT_OF(found));
        for (size_t i = 0; i < count; i++)
            if (found[i] == fix)
                return true;
    }
    return false;
}

TEST(each_example_answer_proposes_its_fix)
{
    size_t misses = 0;
    for (size_t i = 0; i < fix_examples.count; i++) {
        const CatalogueExample *example = &fix_examples.items[i];
        const Fix *fix = fix_find(example->id);
        misses += is_wrong(example, proposes_for_some_kind(example->text, fix) ? fix->id : "found");
    }
    assert_int_equal(misses, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_compiles),
        cmocka_unit_test(each_example_has_its_kind),
        cmocka_unit_test(each_case_of_advice_is_reached),
        cmocka_unit_test(each_fact_comes_from_some_example),
        cmocka_unit_test(failing_lines_are_spotted_and_have_their_kind),
        cmocka_unit_test(healthy_lines_raise_no_alarm),
        cmocka_unit_test(a_mark_makes_a_tools_error_of_no_healthy_line),
        cmocka_unit_test(each_example_answer_proposes_its_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
