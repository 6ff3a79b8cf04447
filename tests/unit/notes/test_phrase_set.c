#include "unit.h"

#include "base/buf.h"
#include "notes/phrase_set.h"

#include <fnmatch.h>

static bool holds(const char *line, const char *phrase)
{
    Str text = str_from(phrase);
    PhraseSet *set = phrase_set_new(&text, 1);
    bool found = phrase_set_search(set, str_from(line), NULL);
    phrase_set_free(set);
    return found;
}

TEST(case_and_stars)
{
    assert_true(holds("kernel: LustreError: 167-0: client was EVICTED", "lustreerror*was evicted"));
    assert_false(holds("was evicted, said LustreError", "lustreerror*was evicted"));
    assert_true(holds("ОШИБКА ДИСКА 3", "ошибка диска"));
    assert_true(holds("can't mount [a-z]+ (x)", "can’t mount [a-z]+ (x)"));
    assert_false(holds("can't mount abc x", "can't mount [a-z]+ (x)"));
    assert_false(holds("", "**abcdefgh**"));
}

TEST(stars_and_outer_spaces_are_no_characters)
{
    assert_int_equal(phrase_characters(S("  *ä b*c  ")), 4);
}

static Str random_text(Arena *arena, unsigned *seed, const char *letters, size_t least, size_t most)
{
    Buf text = {0};
    for (size_t len = least + (size_t)rand_r(seed) % (most - least + 1); text.len < len;)
        buf_add_char(&text, letters[(size_t)rand_r(seed) % strlen(letters)]);
    return buf_finish(&text, arena);
}

/* Each line is built around one phrase, at any offset, so that every screen must let it through. */
TEST(it_agrees_with_fnmatch)
{
    enum { PHRASES = 6 };
    static const char *const alphabets[] = {"abC*", "abcdeF[{*", "abcdefghijklmnopqrstuvwxyZ"};
    unsigned seed = 1;
    size_t matches = 0;
    for (size_t round = 0; round < 1500; round++) {
        Arena arena = {0};
        Str phrases[PHRASES];
        for (size_t i = 0; i < PHRASES; i++)
            phrases[i] = random_text(&arena, &seed, alphabets[round % 3], 8, 8 + round % 20);
        PhraseSet *set = phrase_set_new(phrases, PHRASES);
        Str line = arena_printf(&arena, "%s%s%s", random_text(&arena, &seed, "aBc", 0, 20).ptr,
                                phrases[0].ptr, random_text(&arena, &seed, "Abc", 0, 9).ptr);
        bool found[PHRASES] = {0};
        assert_true(phrase_set_search(set, line, NULL));
        phrase_set_search(set, line, found);
        for (size_t i = 0; i < PHRASES; i++) {
            Buf pattern = {0};
            buf_add_char(&pattern, '*');
            for (size_t j = 0; j < phrases[i].len; j++)
                buf_printf(&pattern, "%s%c", phrases[i].ptr[j] == '[' ? "\\" : "",
                           phrases[i].ptr[j]);
            buf_add_char(&pattern, '*');
            assert_int_equal(found[i],
                             !fnmatch(buf_finish(&pattern, &arena).ptr, line.ptr, FNM_CASEFOLD));
            matches += i && found[i];
        }
        phrase_set_free(set);
        arena_free(&arena);
    }
    assert_true(matches > 20);
}

/* A search that backtracked would not end. */
TEST(many_stars_on_a_long_line)
{
    Buf line = {0};
    while (line.len < 64 * KIB)
        buf_add_char(&line, 'a');
    assert_false(holds(line.data, "a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b"));
    assert_false(holds(line.data, "aaaaaaaa*aaaaaaaa*aaaaaaaa*aaaaaaaa*b"));
    buf_free(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_and_stars),
        cmocka_unit_test(stars_and_outer_spaces_are_no_characters),
        cmocka_unit_test(it_agrees_with_fnmatch),
        cmocka_unit_test(many_stars_on_a_long_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
