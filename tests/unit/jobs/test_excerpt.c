#include "unit.h"

#include "base/emit.h"
#include "jobs/excerpter.h"

static Arena arena;

static bool has_line(JobExcerpt excerpt, const char *host, const char *text)
{
    for (size_t f = 0; f < excerpt.file_count; f++)
        for (size_t i = 0; i < excerpt.files[f].line_count; i++)
            if (str_equal(excerpt.files[f].host, str_from(host)) &&
                str_equal(excerpt.files[f].lines[i].text, str_from(text)))
                return true;
    return false;
}

static size_t json_size(JobExcerpt excerpt)
{
    Buf json = {0};
    emit_excerpt(&json, NULL, excerpt);
    return buf_finish(&json, &arena).len;
}

/* An error on every twentieth line. */
static Excerpter *excerpter_of(uint64_t lines, uint64_t odd_line)
{
    Excerpter *excerpter = excerpter_new();
    for (uint64_t number = 1; number <= lines; number++) {
        Str text = arena_printf(&arena, "%s %ju", number % 20 ? "step" : "timeout", number);
        excerpter_add_line(excerpter, S(""), number, number == odd_line ? S("odd") : text,
                           number % 20 == 0);
    }
    return excerpter;
}

TEST(of_very_many_errors_the_first_the_last_and_the_odd_one_stay)
{
    Excerpter *excerpter = excerpter_of(200000, 100000);
    JobExcerpt excerpt = excerpter_finish(excerpter, &arena, S(""));
    assert_true(has_line(excerpt, "", "timeout 20") && has_line(excerpt, "", "timeout 200000"));
    assert_true(has_line(excerpt, "", "odd") && has_line(excerpt, "", "step 99995"));
    assert_false(has_line(excerpt, "", "timeout 100020"));
    assert_true(excerpt.files[0].line_count < 50000);
    excerpter_free(excerpter);
    arena_free(&arena);
}

/* Both have no name, and an error on the cause's line. */
TEST(the_causes_file_is_told_from_another_nodes)
{
    LoggedError cause = {.message = S("odd"), .input_line = 2000};
    Diagnosis diagnosis = {.cause = &cause, .errors = &cause, .error_count = 1};
    JobExcerpt whole = {0};
    Excerpter *nodes[40];
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        nodes[i] = excerpter_of(4000, i == 20 ? 2000 : 0);
        JobExcerpt own = excerpter_finish(nodes[i], &arena, arena_printf(&arena, "n%zu", i));
        whole = excerpt_join(&arena, (JobExcerpt[]){whole, own}, 2);
        excerpt_trim(&whole, &diagnosis);
    }
    assert_true(has_line(whole, "n20", "odd") && has_line(whole, "n20", "timeout 1900"));
    assert_true(has_line(whole, "n0", "timeout 2000") && has_line(whole, "n39", "timeout 2000"));
    assert_in_range(json_size(whole), EXCERPT_BYTES * 9 / 10, EXCERPT_BYTES);
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        excerpter_free(nodes[i]);
    arena_free(&arena);
}

TEST(a_secret_where_a_line_is_cut_is_masked_first)
{
    ExcerptLine line = {
        1, arena_printf(&arena, "%*sx://me:hunter2@host", EXCERPT_LINE_BYTES - 12, "")};
    JobExcerpt excerpt = {&(ExcerptFile){.lines = &line, .line_count = 1}, 1};
    excerpt_mask(&arena, &excerpt);
    assert_str(str_trim(line.text), "x://me:REDAC");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_very_many_errors_the_first_the_last_and_the_odd_one_stay),
        cmocka_unit_test(the_causes_file_is_told_from_another_nodes),
        cmocka_unit_test(a_secret_where_a_line_is_cut_is_masked_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
