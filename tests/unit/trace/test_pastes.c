/* Each paste in pastes/ gives the diagnosis that is written above it. */
#include "pastes.h"

static Str describe_frame(Arena *arena, const Frame *frame)
{
    if (!frame)
        return S("none");
    return str_trim(arena_printf(arena, STR_FMT ":%u " STR_FMT, STR_ARG(frame->file), frame->line,
                                 STR_ARG(frame->function)));
}

static Str describe_roles(Arena *arena, const Diagnosis *diagnosis)
{
    Buf roles = {0};
    for (size_t i = 0; i < diagnosis->error_count; i++)
        buf_printf(&roles, "%s%s", i ? " " : "", role_name(diagnosis->errors[i].role));
    return buf_finish(&roles, arena);
}

static Str describe_cause(Arena *arena, const LoggedError *cause, Str key)
{
    const struct {
        const char *key;
        Str value;
    } FIELDS[] = {
        {"type", cause->type},
        {"message", str_take(cause->message, str_find_char(cause->message, '\n'))},
        {"holds", cause->message},
        {"line", arena_printf(arena, "%d", (int)cause->input_line)},
        {"count", arena_printf(arena, "%d", (int)cause->count)},
        {"rank", arena_printf(arena, "%d", cause->process.rank)},
        {"pid", arena_printf(arena, "%d", cause->process.pid)},
        {"worker", arena_printf(arena, "%d", cause->process.worker)},
        {"frame", describe_frame(arena, cause->users_frame)},
        {"raised", describe_frame(arena, cause->raised_at)},
    };
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        if (str_equal(key, str_from(FIELDS[i].key)))
            return FIELDS[i].value;
    return S("(no such key)");
}

static Str describe(Arena *arena, const Diagnosis *diagnosis, Str key)
{
    if (str_equal(key, S("kind")))
        return str_from(diagnosis->kind->id);
    if (str_equal(key, S("roles")))
        return describe_roles(arena, diagnosis);
    if (str_equal(key, S("in_paste")))
        return diagnosis->cause_in_paste ? S("yes") : S("no");
    return diagnosis->cause ? describe_cause(arena, diagnosis->cause, key) : S("(no cause)");
}

static bool is_as_expected(const Paste *paste)
{
    Arena arena = {0};
    const Diagnosis *diagnosis = diagnose(&arena, paste->text);
    bool is_right = true;
    for (Str lines = paste->expectations; lines.len;) {
        Str expected = str_cut(&lines, '\n'), key = str_cut(&expected, ':');
        if (str_equal(key, S("as_is"))) /* for test_disguises.c */
            continue;
        expected = str_trim(expected);
        Str actual = describe(&arena, diagnosis, key);
        if (str_equal(key, S("holds")) ? str_contains(actual, expected)
                                       : str_equal(actual, expected))
            continue;
        print_error(STR_FMT " is \"" STR_FMT "\", not \"" STR_FMT "\"\n", STR_ARG(key),
                    STR_ARG(actual), STR_ARG(expected));
        is_right = false;
    }
    arena_free(&arena);
    return is_right;
}

TEST(every_paste_is_diagnosed_as_written)
{
    check_every_paste(is_as_expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_paste_is_diagnosed_as_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
