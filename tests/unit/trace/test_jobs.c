/* Whole jobs: several files, exit codes, long logs, and inputs that could blow up. */
#include "base/utf8.h"
#include "pastes.h"
#include "trace/ceilings.h"

#include <time.h>

#define TRACEBACK \
    "Traceback (most recent call last):\n  File \"fit.py\", line 3, in run\n    go()\n"
#define OOM "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB\n"

static Arena arena;

static int release(__attribute__((unused)) void **state)
{
    arena_free(&arena);
    return 0;
}

static const Diagnosis *finish(Analyser *analyser, int32_t exit_code)
{
    const Diagnosis *diagnosis = analyser_finish(analyser, &(JobOptions){exit_code}, &arena);
    analyser_free(analyser);
    return diagnosis;
}

static const Diagnosis *with_exit_code(const char *text, int32_t exit_code)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, str_from(text));
    return finish(analyser, exit_code);
}

/* A % in `pattern` stands for a word that is new each time. */
static void feed_repeated(Analyser *analyser, const char *pattern, size_t times)
{
    Buf text = {0};
    for (size_t i = 0; i < times; i++) {
        Str after = str_from(pattern), before = str_cut(&after, '%');
        buf_add(&text, before);
        if (before.len < strlen(pattern))
            buf_printf(&text, "k%zu" STR_FMT, i, STR_ARG(after));
    }
    analyser_feed(analyser, buf_str(&text));
    buf_free(&text);
}

TEST(the_rank_that_failed_may_be_in_any_file)
{
    Analyser *analyser = analyser_new();
    analyser_begin_file(analyser, S("rank0.log"));
    analyser_feed(analyser, S(TRACEBACK "RuntimeError: Connection reset by peer"));
    analyser_begin_file(analyser, S("rank1.log"));
    for (const char *c = "loading\n" TRACEBACK OOM; *c; c++)
        analyser_feed(analyser, (Str){(char[]){*c, '\0'}, 2}); /* UTF-16, unlike the first */
    const Diagnosis *diagnosis = finish(analyser, EXIT_CODE_UNKNOWN);
    require(diagnosis->cause && diagnosis->error_count == 2);
    assert_string_equal(diagnosis->kind->id, "cuda_oom");
    assert_str(diagnosis->cause->input_file, "rank1.log");
    assert_int_equal(diagnosis->cause->input_line, 5);
    assert_str(diagnosis->errors[0].input_file, "rank0.log");
    assert_int_equal(diagnosis->errors[0].role, ROLE_SYMPTOM);
}

TEST(the_exit_code_speaks_when_the_log_is_silent)
{
    static const struct {
        const char *text;
        int32_t exit_code;
        const char *kind;
    } CASES[] = {
        {"epoch 3", 137, "host_oom"},
        {"epoch 3", -9, "host_oom"},
        {"epoch 3", 139, "native_crash"},
        {"epoch 3", -6, "native_crash"},
        {"epoch 3", 143, "job_stopped"},
        {"epoch 3", 130, "job_stopped"},
        {"epoch 3", 1, "other"},
        {"epoch 3", INT32_MAX, "other"},
        {"epoch 3", 0, "none"},
        {TRACEBACK OOM, 137, "cuda_oom"},
        {TRACEBACK, 1, "truncated"},
        {TRACEBACK, 137, "host_oom"},
        {"RuntimeError: DataLoader worker (pid(s) 4) exited unexpectedly", 1, "worker_died"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(with_exit_code(CASES[i].text, CASES[i].exit_code)->kind->id,
                            CASES[i].kind);
    const Diagnosis *killed = with_exit_code("epoch 3", 137);
    assert_int_equal(killed->cause->input_line, 0);
    assert_int_not_equal(killed->confidence, CONFIDENCE_HIGH);
}

TEST(lines_are_counted_by_line_feeds_alone)
{
    assert_int_equal(diagnose(&arena, S("1%\r2%\r3%\r\n\n" OOM))->cause->input_line, 3);
    assert_int_equal(diagnose(&arena, S("a\n\nb\n\n" OOM))->cause->input_line, 5);
}

TEST(a_terminal_of_any_width_may_wrap_an_assertion)
{
    Str line = S("Loss.cu:250: nll_loss: block: [0,0,0], thread: [5,0,0] Assertion `t >= 0 && t < "
                 "n_classes` failed.");
    for (size_t width = 56; width < line.len - 1; width++) {
        Str text = arena_printf(
            &arena, STR_FMT "\n" STR_FMT "\nRuntimeError: CUDA error: device-side assert triggered",
            STR_ARG(str_take(line, width)), STR_ARG(str_skip(line, width)));
        if (diagnose(&arena, text)->kind != kind_find(S("target_out_of_range")))
            fail_msg("at a width of %zu", width);
    }
}

TEST(an_error_that_the_job_survived_is_not_the_cause)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, S(TRACEBACK "OSError: image file is truncated\n"));
    feed_repeated(analyser, "step % loss 0.4\n", 2000);
    analyser_feed(analyser, S(TRACEBACK OOM));
    const Diagnosis *diagnosis = finish(analyser, EXIT_CODE_UNKNOWN);
    assert_string_equal(diagnosis->kind->id, "cuda_oom");
    assert_int_equal(diagnosis->errors[0].role, ROLE_WARNING);
}

TEST(nor_is_it_the_cause_of_a_symptom_much_later)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, S(TRACEBACK "OSError: image file is truncated\n"));
    feed_repeated(analyser, "shard % read\n", 5000);
    analyser_feed(analyser, S("RuntimeError: DataLoader worker (pid(s) 4) exited unexpectedly\n"));
    assert_string_equal(finish(analyser, EXIT_CODE_UNKNOWN)->kind->id, "worker_died");
}

TEST(long_names_are_cut_between_characters)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, S(TRACEBACK));
    feed_repeated(analyser, "数", PATH_BYTES);
    analyser_feed(analyser, S("/ab.py in load(x)\nValueError: "));
    feed_repeated(analyser, "数", MESSAGE_BYTES);
    const LoggedError *cause = finish(analyser, EXIT_CODE_UNKNOWN)->cause;
    assert_str(cause->raised_at->function, "load");
    assert_in_range(cause->raised_at->file.len, PATH_BYTES - 3, PATH_BYTES);
    assert_true(utf8_is_clean(cause->raised_at->file) && utf8_is_clean(cause->message));
}

TEST(the_first_and_the_last_of_many_errors_are_kept)
{
    Analyser *analyser = analyser_new();
    feed_repeated(analyser, "a.py:1: UserWarning: option % is deprecated\n", 100);
    feed_repeated(analyser, "KeyError: '%'\n", 20000);
    analyser_feed(analyser, S(TRACEBACK OOM));
    const Diagnosis *diagnosis = finish(analyser, EXIT_CODE_UNKNOWN);
    assert_int_equal(diagnosis->error_count, WARNINGS + FIRST_ERRORS + LAST_ERRORS);
    assert_int_equal(diagnosis->error_count + diagnosis->errors_omitted, 20101);
    assert_str(diagnosis->errors[WARNINGS].message, "'k0'");
    assert_string_equal(diagnosis->kind->id, "cuda_oom");
}

TEST(a_long_chain_leads_back_to_its_start)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, S(TRACEBACK OOM));
    feed_repeated(
        analyser,
        "\nThe above exception was the direct cause of the following exception:\n\n" TRACEBACK
        "RuntimeError: the stage % gave up\n",
        10000);
    assert_string_equal(finish(analyser, EXIT_CODE_UNKNOWN)->kind->id, "cuda_oom");
}

TEST(a_deep_stack_keeps_its_ends_and_the_users_frame)
{
    static const char LIBRARY[] =
        "  File \"/env/site-packages/deep.py\", line 2, in %\n    down()\n";
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, S(TRACEBACK));
    feed_repeated(analyser, LIBRARY, 500);
    analyser_feed(analyser, S("  File \"mine.py\", line 7, in hook\n    down()\n"));
    feed_repeated(analyser, LIBRARY, 5000);
    analyser_feed(analyser, S(OOM));
    const LoggedError *cause = finish(analyser, EXIT_CODE_UNKNOWN)->cause;
    assert_in_range(cause->frame_count, 3, STACK_FRAMES);
    assert_str(cause->frames[0].function, "run");
    assert_str(cause->users_frame->function, "hook");
    assert_str(cause->raised_at->function, "k4999");
}

TEST(hundreds_of_ranks_may_fail_at_once)
{
    Analyser *analyser = analyser_new();
    for (Str lines = S(TRACEBACK OOM); lines.len;) {
        Str line = str_cut(&lines, '\n');
        for (int rank = 0; rank < 300; rank++)
            analyser_feed(analyser,
                          arena_printf(&arena, "[rank%d]: " STR_FMT "\n", rank, STR_ARG(line)));
    }
    const Diagnosis *diagnosis = finish(analyser, EXIT_CODE_UNKNOWN);
    assert_int_equal(diagnosis->error_count, 1);
    assert_int_equal(diagnosis->cause->count, 300);
}

TEST(an_error_is_found_anywhere_in_an_endless_line)
{
    for (size_t words = (LINE_BYTES - 5 * KIB) / 10; words < (LINE_BYTES + KIB) / 10; words += 7) {
        Analyser *analyser = analyser_new();
        feed_repeated(analyser, "0.25 0.50 ", words);
        analyser_feed(analyser, S("KeyError: 'needle' "));
        feed_repeated(analyser, "0.25 0.50 ", 1000);
        const LoggedError *cause = finish(analyser, EXIT_CODE_UNKNOWN)->cause;
        require(cause);
        assert_true(str_starts_with(cause->message, S("'needle'")));
    }
}

/* Quadratic work on any of these would take minutes. The cap allows for sanitisers and slow hosts.
 */
TEST(no_input_blows_up)
{
    static const char *const PATTERNS[] = {
        "a",
        " ",
        "\r",
        "\n",
        "\"",
        "\\n",
        "[",
        "> ",
        "\x1b[",
        "/a",
        "KeyError: ",
        "Error",
        "File \"",
        "a.py in ",
        "Assertion `",
        "a.exc.",
        "{\"a\":\"",
        "[rank1]: ",
        " INFO 12",
        "what(): ",
        "a:1: ",
        "Killed \n",
        "[0m",
        "1, ",
        "Traceback (most recent call last): ",
        "File \"a.py\", line 1, in % ValueError ",
        "(pid=%) KeyError: 1\n",
    };
    const double cap_seconds = 20;
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        clock_t start = clock();
        Analyser *analyser = analyser_new();
        analyser_feed(analyser, S(TRACEBACK "ValueError: the cause "));
        feed_repeated(analyser, PATTERNS[i], 256 * KIB / strlen(PATTERNS[i]));
        assert_non_null(finish(analyser, EXIT_CODE_UNKNOWN)->cause);
        if ((double)(clock() - start) > cap_seconds * CLOCKS_PER_SEC)
            fail_msg("too slow on \"%s\"", PATTERNS[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rank_that_failed_may_be_in_any_file),
        cmocka_unit_test(the_exit_code_speaks_when_the_log_is_silent),
        cmocka_unit_test(lines_are_counted_by_line_feeds_alone),
        cmocka_unit_test(a_terminal_of_any_width_may_wrap_an_assertion),
        cmocka_unit_test(an_error_that_the_job_survived_is_not_the_cause),
        cmocka_unit_test(nor_is_it_the_cause_of_a_symptom_much_later),
        cmocka_unit_test(long_names_are_cut_between_characters),
        cmocka_unit_test(the_first_and_the_last_of_many_errors_are_kept),
        cmocka_unit_test(a_long_chain_leads_back_to_its_start),
        cmocka_unit_test(a_deep_stack_keeps_its_ends_and_the_users_frame),
        cmocka_unit_test(hundreds_of_ranks_may_fail_at_once),
        cmocka_unit_test(an_error_is_found_anywhere_in_an_endless_line),
        cmocka_unit_test(no_input_blows_up),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
