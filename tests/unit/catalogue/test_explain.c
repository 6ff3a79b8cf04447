/* Facts, the advice that is worded with them, and the action. */
#include "base/utf8.h"
#include "failures.h"

static Arena arena;

static Diagnosis explain(const char *text)
{
    return explained(&arena, error_of(&arena, str_from(text), S("")), 1);
}

static const Fact *find(Diagnosis diagnosis, const char *key)
{
    for (size_t i = 0; i < diagnosis.fact_count; i++)
        if (strcmp(diagnosis.facts[i].spec->key, key) == 0)
            return &diagnosis.facts[i];
    return NULL;
}

static Fact fact(Diagnosis diagnosis, const char *key)
{
    const Fact *found = find(diagnosis, key);
    require(found);
    return *found;
}

static void assert_advises(Diagnosis diagnosis, const char *words)
{
    if (!str_contains(diagnosis.advice[0], str_from(words)))
        fail_msg("\"%s\" is not in: " STR_FMT, words, STR_ARG(diagnosis.advice[0]));
}

/* On a card of 16 GiB. */
static Diagnosis out_of_memory(const char *requested, const char *allocated, const char *reserved,
                               const char *unheld)
{
    return explain(
        arena_printf(&arena,
                     "CUDA out of memory. Tried to allocate %s (GPU 3; 16.00 GiB total capacity; "
                     "%s already allocated; %s free; %s reserved in total by PyTorch)",
                     requested, allocated, unheld, reserved)
            .ptr);
}

TEST(memory_is_counted_in_bytes)
{
    Diagnosis diagnosis = out_of_memory("20.00 MiB", "14.50 GiB", "15.00 GiB", "512 bytes");
    assert_int_equal(fact(diagnosis, "requested_bytes").integer, 20 * MIB);
    assert_int_equal(fact(diagnosis, "total_bytes").integer, 16 * GIB);
    assert_int_equal(fact(diagnosis, "free_bytes").integer, 512);
    assert_int_equal(fact(diagnosis, "unallocated_bytes").integer, 512 * MIB);
    assert_int_equal(fact(diagnosis, "gpu_index").integer, 3);
    assert_str(fact(diagnosis, "memory_pressure").string, "full");
    assert_advises(diagnosis, "14.5 GiB of 16 GiB");
    assert_int_equal(diagnosis.action, ACTION_FIX_CODE);
}

TEST(the_reasons_for_running_out_of_memory_are_told_apart)
{
    Diagnosis oversized = out_of_memory("30.00 GiB", "1.00 GiB", "1.00 GiB", "14.00 GiB");
    assert_str(fact(oversized, "memory_pressure").string, "oversized_request");

    Diagnosis fragmented = out_of_memory("1.00 GiB", "9.00 GiB", "15.00 GiB", "100.00 MiB");
    assert_advises(fragmented, "6 GiB is reserved but unused");
    assert_int_equal(fragmented.action, ACTION_FIX_ENVIRONMENT);

    Diagnosis crowded = out_of_memory("1.00 GiB", "2.00 GiB", "2.00 GiB", "0 bytes");
    assert_advises(crowded, "14 GiB is held outside");
    assert_int_equal(crowded.action, ACTION_CHECK_NODE);
}

TEST(free_pieces_that_would_not_cover_the_request_are_no_fragmentation)
{
    Diagnosis diagnosis = out_of_memory("8.00 GiB", "12.00 GiB", "15.00 GiB", "100.00 MiB");
    assert_str(fact(diagnosis, "memory_pressure").string, "full");
}

TEST(the_newer_wording_gives_the_same_facts)
{
    Diagnosis diagnosis =
        explain("CUDA out of memory. Tried to allocate 1.00 GiB. GPU 0 has a total capacity of "
                "16.00 GiB of which "
                "100.00 MiB is free. Of the allocated memory 9.00 GiB is allocated by PyTorch, and "
                "6.00 GiB is reserved by PyTorch but unallocated.");
    assert_int_equal(fact(diagnosis, "reserved_bytes").integer, 15 * GIB);
    assert_str(fact(diagnosis, "memory_pressure").string, "fragmentation");
}

TEST(a_mismatch_names_the_number_to_change)
{
    Diagnosis product = explain("mat1 and mat2 shapes cannot be multiplied (8x300 and 200x5)");
    assert_int_equal(fact(product, "left_matrix").count, 2);
    assert_int_equal(fact(product, "left_matrix").integers[1], 300);
    assert_advises(product, "in_features to 300");
    assert_advises(explain("expected input[2, 4, 9, 9] to have 3 channels, but got 4 channels"),
                   "in_channels to 4");
}

TEST(a_prefix_is_found_on_either_side)
{
    Diagnosis saved = explain("Missing key(s) in state_dict: \"a.bias\", \"b.bias\".\n"
                              "Unexpected key(s) in state_dict: \"net.a.bias\", \"net.b.bias\".");
    assert_int_equal(fact(saved, "missing_keys").count, 2);
    assert_str(fact(saved, "missing_keys").strings[1], "b.bias");
    assert_str(fact(saved, "key_prefix").string, "net.");
    assert_str(fact(saved, "key_prefix_in").string, "checkpoint");

    Diagnosis cut_short = explain("Missing key(s) in state_dict: \"module.a.bias\", \"modu");
    assert_advises(cut_short, "The model's keys all start with \"module.\"");

    assert_null(find(explain("Missing key(s) in state_dict: \"module.a\", \"b\"."), "key_prefix"));
}

TEST(only_a_well_known_module_gets_a_package)
{
    assert_advises(explain("No module named 'sklearn'"), "pip install scikit-learn");
    assert_null(find(explain("No module named 'sklearn.old'"), "package"));
    assert_null(find(explain("No module named 'my_net'"), "package"));
}

TEST(an_exit_code_gives_its_signal)
{
    assert_str(fact(explain("failed (exitcode: -9) local_rank: 0"), "signal").string, "SIGKILL");
    assert_str(fact(explain("finished with exit code 139"), "signal").string, "SIGSEGV");
    assert_null(find(explain("finished with exit code 2"), "signal"));
    assert_null(find(explain("finished with exit code -1"), "signal"));
    assert_null(find(explain("finished with exit code 255"), "signal"));
}

TEST(packed_versions_are_unpacked)
{
    assert_advises(explain("The NVIDIA driver on your system is too old (found version 12020)."),
                   "up to 12.2");
    assert_advises(
        explain("CUDA capability sm_120 is not compatible with the current PyTorch installation"),
        "12.0");
}

TEST(other_failures_add_facts_but_the_cause_comes_first)
{
    LoggedError errors[] = {
        *error_of(&arena, S("CUDA out of memory on GPU 1"), S("lib/python3.12/fit.py:main")),
        *error_of(&arena, S("NCCL error on GPU 5, NCCL version 2.21.5"), S("")),
        *error_of(&arena, S("built for torch 1.9.0"), S("")),
    };
    errors[0].process.rank = 7;
    errors[2].role = ROLE_WARNING;
    Diagnosis diagnosis = explained(&arena, errors, COUNT_OF(errors));
    assert_int_equal(fact(diagnosis, "gpu_index").integer, 1);
    assert_int_equal(fact(diagnosis, "rank").integer, 7);
    assert_str(fact(diagnosis, "nccl_version").string, "2.21.5");
    assert_str(fact(diagnosis, "python_version").string, "3.12");
    assert_null(find(diagnosis, "torch_version"));
}

TEST(numbers_too_large_give_no_fact)
{
    assert_null(find(out_of_memory("9999999 EiB", "1 GiB", "1 GiB", "1 GiB"), "requested_bytes"));
    assert_null(find(out_of_memory("1.2.3 GiB", "1 GiB", "1 GiB", "1 GiB"), "requested_bytes"));
    assert_null(find(explain("Target 99999999999999999999 is out of bounds"), "index"));
    assert_null(find(explain("shape '[9999999999, 9999999999]' is invalid for input of size 4"),
                     "requested_elements"));
    assert_null(find(explain("exit code -9223372036854775808"), "signal"));
}

TEST(quoted_text_is_short_clean_and_never_read_as_a_placeholder)
{
    Buf text = {0};
    buf_add(&text, S("KeyError: '{name}\x1b"));
    for (size_t i = 0; i < 500; i++)
        buf_add(&text, S("é"));
    buf_add_char(&text, '\'');
    Diagnosis diagnosis = explain(text.data);
    buf_free(&text);
    assert_advises(diagnosis, "\"{name}");
    assert_advises(diagnosis, "é…");
    assert_in_range(diagnosis.advice[0].len, 80, 120);
    assert_true(utf8_is_clean(diagnosis.advice[0]));
    assert_int_equal(str_find_char(diagnosis.advice[0], '\x1b'), STR_NOT_FOUND);
    assert_in_range(fact(diagnosis, "name").string.len, 100, 200);
}

TEST(without_facts_or_a_cause_the_kinds_own_advice_stands)
{
    Diagnosis bare = explain("CUDA out of memory");
    assert_int_equal(bare.advice_count, bare.kind->advice_count);
    assert_str(bare.advice[0], bare.kind->advice[0]);

    Diagnosis truncated = {.kind = kind_find(S("truncated"))};
    catalogue_explain(&arena, &truncated);
    assert_int_equal(truncated.fact_count, 0);
    assert_advises(truncated, "Paste the end");
}

static bool mentions(Diagnosis diagnosis, const char *words)
{
    for (size_t i = 0; i < diagnosis.advice_count; i++)
        if (str_find_nocase(diagnosis.advice[i], str_from(words)) != STR_NOT_FOUND)
            return true;
    return false;
}

static Diagnosis out_of_memory_in(const char *frame)
{
    return explained(&arena, error_of(&arena, S("CUDA out of memory"), str_from(frame)), 1);
}

TEST(advice_follows_the_phase_and_the_framework)
{
    Diagnosis loading = out_of_memory_in("transformers/modeling_utils.py:from_pretrained:");
    assert_true(mentions(loading, "offload"));
    assert_false(mentions(loading, "accumulate"));
    assert_true(mentions(out_of_memory_in("fit.py:main:loss.backward()"), "accumulate"));
    assert_true(mentions(out_of_memory_in("vllm/worker.py:load_model:"), "--tensor-parallel-size"));
    assert_true(mentions(out_of_memory_in("C:\\ComfyUI\\execution.py:execute:"), "--lowvram"));
}

TEST(the_cause_says_more_of_the_circumstances_than_the_opening_does)
{
    Diagnosis diagnosis = out_of_memory_in("vllm/worker.py:run:");
    diagnosis.opening = S("comparing with sglang");
    catalogue_explain(&arena, &diagnosis);
    assert_true(mentions(diagnosis, "--gpu-memory-utilization"));

    diagnosis = out_of_memory_in("");
    diagnosis.opening = S("comparing with sglang");
    catalogue_explain(&arena, &diagnosis);
    assert_true(mentions(diagnosis, "--mem-fraction-static"));
}

TEST(another_vendors_user_is_never_sent_to_nvidias_tools)
{
    static const char *const signs[] = {"Radeon RX 7900", "torch.xpu.synchronize()"};
    for (size_t i = 0; i < kind_count() * COUNT_OF(signs); i++) {
        Diagnosis diagnosis = {.kind = kind_at(i / COUNT_OF(signs)),
                               .opening = str_from(signs[i % COUNT_OF(signs)])};
        catalogue_explain(&arena, &diagnosis);
        if (mentions(diagnosis, "nvidia-smi") || mentions(diagnosis, "dcgmi") ||
            mentions(diagnosis, "Xid") || mentions(diagnosis, "CUDA_VISIBLE"))
            assert_string_equal(diagnosis.kind->id,
                                "gpu_event"); /* which only NVIDIA's driver logs */
    }
}

TEST(a_report_of_the_environment_names_no_vendor)
{
    Diagnosis diagnosis = {.kind = kind_find(S("no_gpu")),
                           .opening = S("Is XPU available: False\nHIP runtime version: N/A\n"
                                        "MIOpen runtime version: N/A\nRyzen with Radeon Graphics")};
    catalogue_explain(&arena, &diagnosis);
    assert_true(mentions(diagnosis, "nvidia-smi"));
}

TEST(a_file_that_would_run_code_is_never_to_be_loaded_unchecked)
{
    static const char *const texts[] = {
        "Weights only load failed. Set weights_only=False. Trying to load unsupported GLOBAL "
        "posix.system whose module posix is blocked.",
        "Weights only load failed. Unsupported global: GLOBAL builtins.eval was not an allowed "
        "global",
        "ValueError: Due to a serious vulnerability issue in `torch.load`, even with "
        "`weights_only=True`, we now require users to upgrade torch to at least v2.6",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Diagnosis diagnosis = explain(texts[i]);
        assert_int_equal(diagnosis.advice_count, 1);
        assert_false(mentions(diagnosis, "weights_only=False"));
        assert_int_equal(diagnosis.action, ACTION_FIX_ENVIRONMENT);
    }
}

TEST(a_case_may_correct_the_action_and_stand_alone)
{
    Diagnosis quota = explain("OSError: [Errno 122] Disk quota exceeded");
    assert_int_equal(quota.action, ACTION_FIX_ENVIRONMENT);
    Diagnosis interface =
        explain("NCCL error: invalid usage. Bootstrap : no socket interface found");
    assert_int_equal(interface.action, ACTION_FIX_ENVIRONMENT);
    assert_true(mentions(interface, "NCCL_SOCKET_IFNAME"));
    assert_false(mentions(explain("RuntimeError: got mixed torch.Tensor and DTensor"), "Cast the"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_counted_in_bytes),
        cmocka_unit_test(the_reasons_for_running_out_of_memory_are_told_apart),
        cmocka_unit_test(free_pieces_that_would_not_cover_the_request_are_no_fragmentation),
        cmocka_unit_test(the_newer_wording_gives_the_same_facts),
        cmocka_unit_test(a_mismatch_names_the_number_to_change),
        cmocka_unit_test(a_prefix_is_found_on_either_side),
        cmocka_unit_test(only_a_well_known_module_gets_a_package),
        cmocka_unit_test(an_exit_code_gives_its_signal),
        cmocka_unit_test(packed_versions_are_unpacked),
        cmocka_unit_test(other_failures_add_facts_but_the_cause_comes_first),
        cmocka_unit_test(numbers_too_large_give_no_fact),
        cmocka_unit_test(quoted_text_is_short_clean_and_never_read_as_a_placeholder),
        cmocka_unit_test(without_facts_or_a_cause_the_kinds_own_advice_stands),
        cmocka_unit_test(advice_follows_the_phase_and_the_framework),
        cmocka_unit_test(the_cause_says_more_of_the_circumstances_than_the_opening_does),
        cmocka_unit_test(another_vendors_user_is_never_sent_to_nvidias_tools),
        cmocka_unit_test(a_report_of_the_environment_names_no_vendor),
        cmocka_unit_test(a_file_that_would_run_code_is_never_to_be_loaded_unchecked),
        cmocka_unit_test(a_case_may_correct_the_action_and_stand_alone),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
