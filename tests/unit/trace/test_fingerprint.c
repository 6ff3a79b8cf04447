/* Which reports are the same error, and which are not. */
#include "pastes.h"
#include "trace/identity/error_key.h"
#include "trace/phrase.h"

#define IN(function, statement)                                                                    \
    "Traceback (most recent call last):\n  File \"a.py\", line 1, in " function "\n    " statement \
    "\n"

static const char *const SAME[][2] = {
    {"RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x512 and 256x4)",
     "RuntimeError: mat1 and mat2 shapes cannot be multiplied (1x3 and 70x70)"},
    {"RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (GPU 0; 8 GiB total capacity)",
     "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.5 GiB. GPU 3 has a total"},
    {"RuntimeError: Expected 4-dimensional input for 4-dimensional weight [8, 3, 5, 5], but got 2",
     "RuntimeError: Expected 5-dimensional input for 5-dimensional weight [1, 1, 2, 2, 2], but got "
     "4"},
    {"FileNotFoundError: [Errno 2] No such file or directory: 'runs'",
     "FileNotFoundError: [Errno 2] No such file or directory: 'C:\\\\My Data\\\\a.csv'"},
    {"ImportError: /a/b/libops.so: undefined symbol: fuse",
     "ImportError: /c/libops.so: undefined symbol: fuse"},
    {"TypeError: <net.Block object at 0x7f00aa01> is unhashable here",
     "TypeError: <net.Block object at 0x55ee0310> is unhashable here"},
    {"RuntimeError: [rank3] lost request 0b6f1c2e-77aa-4c1d-9e20-5d31b8a6409d on node gpu-a",
     "RuntimeError: [rank12] lost request ffffffff-1234-4abc-8def-000000000001 on node box"},
    {"ChildFailedError:\n====\na.py FAILED\nRoot Cause (first):\n  exitcode  : 1 (pid: 4)",
     "ChildFailedError:\n====\nsrc/b.py FAILED\nRoot Cause (first):\n  exitcode  : 2 (pid: 77)"},
    {"RuntimeError: CUDA error: device-side assert triggered",
     "RuntimeError: CUDA error: device-side assert triggered\nCUDA kernel errors might be late."},
    {"RuntimeError: Error(s) in loading state_dict for A:\n\tMissing key(s) in state_dict: \"x\".",
     "RuntimeError: Error(s) in loading state_dict for B:\n\tMissing key(s) in state_dict: "
     "\"y.0\"."},
    {"RuntimeError: Error(s) in loading state_dict for A:\n\tsize mismatch for fc.bias: copying a "
     "param",
     "RuntimeError: Error(s) in loading state_dict for B:\n\tsize mismatch for up.3.w: copying a "
     "param"},
    {"OSError: [WinError 126] The specified module could not be found. Error loading "
     "\"C:\\a\\shm.dll\"",
     "OSError: [WinError 126] Le module spécifié est introuvable. Error loading \"D:\\shm.dll\""},
    {"TypeError: __init__() got an unexpected keyword argument 'bias'",
     "TypeError: init() got an unexpected keyword argument ‘bias’"},
    {"AttributeError: 'Net' object has no attribute 'fc'",
     "AttributeError: 'Net' object has no attribute 'fc'. Did you mean: 'fc1'?"},
    {"RuntimeError: [../gloo/pair.cc:534] Connection closed by peer [10.0.0.1]:80",
     "RuntimeError: [/src/gloo/pair.cc:598] Connection closed by peer [10.9.9.9]:4411"},
    /* Wrapped, and with the line breaks lost. */
    {"AttributeError: 'Net' object has no attribute 'fc'",
     "AttributeError: 'Net' object has no\nattribute 'fc'. Did you mean: 'fc1'?"},
    {"AttributeError: Can't pickle local object 'a.<locals>.b'",
     "AttributeError: Can't pickle local object\n'a.<locals>.b'"},
    {"TypeError: forward() missing 1 required positional argument: 'mask'",
     "TypeError: forward() missing 1 required positional argument: 'mask' saved the last state"},
    {"RuntimeError: Assertion `cur_target >= 0' failed.",
     "Traceback (most recent call last):   File \"train.py\", line 1, in step     loss(a, b) "
     "RuntimeError: Assertion `cur_target >= 0' failed."},
    {"ImportError: cannot import name 'Hull'",
     "ImportError   Traceback (most recent call last) Cell In[3], line 1 ----> 1 from geo import "
     "Hull, HullError       2 draw()  ImportError: cannot import name 'Hull'"},
    {IN("<module>", "assert n > 2") "AssertionError", IN("", "assert n > 64") "AssertionError: "},
};

static const char *const DIFFERENT[][2] = {
    {"ModuleNotFoundError: No module named 'a'", "ModuleNotFoundError: No module named 'b'"},
    {"ModuleNotFoundError: No module named 'h5py'", "ModuleNotFoundError: No module named 'h3py'"},
    {"ImportError: No module named 'ruamel.yaml'", "ImportError: No module named 'utils.io.log'"},
    {"OSError: [Errno 20] Not a directory: 'a'",
     "OSError: [Errno 2] No such file or directory: 'a'"},
    {"RuntimeError: false INTERNAL ASSERT FAILED at /a.cpp:1, please report a bug to PyTorch. Bad "
     "stride",
     "RuntimeError: false INTERNAL ASSERT FAILED at /a.cpp:1, please report a bug to PyTorch. No "
     "kernel"},
    {"ChildFailedError:\n====\na.py FAILED\nRoot Cause (first):\n  exitcode  : -9 (pid: 4)",
     "ChildFailedError:\n====\na.py FAILED\nRoot Cause (first):\n  exitcode  : 1 (pid: 4)"},
    {"failed (exitcode: -9) local_rank: 0 (pid: 4)",
     "failed (exitcode: -11) local_rank: 0 (pid: 4)"},
    {"NVRM: Xid (PCI:0000:17:00): 48, pid=4", "NVRM: Xid (PCI:0000:17:00): 31, pid=4"},
    {"KeyError: 'image'", "KeyError: 'label'"},
    {"KeyError: 'forward'", "AttributeError: forward"},
    {"AttributeError: 'list' object has no attribute 'to'",
     "AttributeError: 'dict' object has no attribute 'to'"},
    {"RuntimeError: expected scalar type Long but found Float",
     "RuntimeError: expected scalar type Half but found Float"},
    {"TypeError: cannot add float16 to the buffer", "TypeError: cannot add float64 to the buffer"},
    {"ImportError: libcudnn.so.8: cannot open shared object file",
     "ImportError: libGL.so.1: cannot open shared object file"},
    {"RuntimeError: cuDNN error: CUDNN_STATUS_BAD_PARAM",
     "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED"},
    {"RuntimeError: Error(s) in loading state_dict for A:\n\tMissing key(s) in state_dict: \"x\".",
     "RuntimeError: Error(s) in loading state_dict for A:\n\tsize mismatch for x: copying a param"},
    {"RuntimeError: [../gloo/pair.cc:534] Connection closed by peer",
     "RuntimeError: [../gloo/pair.cc:534] Timed out waiting"},
    {"RuntimeError: NCCL error: unhandled system error\nLast error:\nCall to ibv_reg_mr failed",
     "RuntimeError: NCCL error: unhandled system error\nLast error:\nsocketStartConnect: refused"},
    {"ValueError: 数据集为空", "ValueError: 标签超出范围"},
    {IN("split", "assert n > 2") "AssertionError", IN("merge", "assert n > 2") "AssertionError"},
    {IN("split", "assert rows") "AssertionError", IN("split", "assert columns") "AssertionError"},
    {IN("f", "x[0]") "IndexError: list index out of range",
     IN("g", "x[0]") "IndexError: list index out of range"},
};

/* A title, and the paste that it is about. */
static const char *const TITLES[][2] = {
    {"CUDA out of memory when fine-tuning",
     "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB"},
    {"Help: \"RuntimeError: expected scalar type Long but found Float\" in my loss",
     "RuntimeError: expected scalar type Long but found Float"},
    {"‘Tensor’ object has no attribute ‘copy’",
     "AttributeError: 'Tensor' object has no attribute 'copy'"},
    {"Grad can be implicitly created only for scalar outputs?",
     "RuntimeError: grad can be implicitly created only for scalar outputs"},
    {"Assertion `t >= 0 && t < n_classes` failed",
     "Loss.cu:9: nll: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && t < n_classes` failed."},
};

static const LoggedError *cause_of(Arena *arena, const char *text)
{
    const LoggedError *cause = diagnose(arena, str_from(text))->cause;
    if (!cause)
        print_error("no error in: %s\n", text);
    require(cause);
    return cause;
}

static void compare(const LoggedError *a, const LoggedError *b, bool should_be_same)
{
    if ((a->fingerprint == b->fingerprint) != should_be_same)
        fail_msg("\"" STR_FMT "\" and \"" STR_FMT "\"", STR_ARG(a->masked), STR_ARG(b->masked));
}

TEST(incidental_values_change_nothing)
{
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(SAME); i++)
        compare(cause_of(&arena, SAME[i][0]), cause_of(&arena, SAME[i][1]), true);
    arena_free(&arena);
}

TEST(names_that_carry_meaning_count)
{
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(DIFFERENT); i++)
        compare(cause_of(&arena, DIFFERENT[i][0]), cause_of(&arena, DIFFERENT[i][1]), false);
    arena_free(&arena);
}

TEST(a_title_meets_its_paste)
{
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++)
        compare(diagnose_phrase(&arena, str_from(TITLES[i][0])), cause_of(&arena, TITLES[i][1]),
                true);
    assert_null(diagnose_phrase(&arena, S(" \t\xC2\xA0")));
    assert_string_equal(diagnose_phrase(&arena, S("How to plot a curve"))->kind->id, "other");
    arena_free(&arena);
}

/* Stored rows and users' dashboards hold these values: changing them needs a new version. */
TEST(the_fingerprint_is_sha256_of_the_headlines_letters)
{
    Arena arena = {0};
    const LoggedError *cause =
        cause_of(&arena, "ValueError: Read 3 rows of /a/b.csv, too few. Add more.");
    assert_str(cause->masked, "Read <n> rows of <path>, too few. Add more.");
    assert_int_equal(cause->headline_len, strlen("Read <n> rows of <path>, too few"));
    assert_int_equal(FINGERPRINT_VERSION, 1);
    assert_int_equal(cause->fingerprint, 0xd45ededd6c691f8d); /* of "readrowsoftoofew" */
    arena_free(&arena);
}

TEST(messages_that_say_too_little_are_generic)
{
    Arena arena = {0};
    assert_true(cause_of(&arena, IN("f", "assert x") "AssertionError")->is_generic);
    assert_true(cause_of(&arena, "KeyError: 0")->is_generic);
    assert_true(cause_of(&arena, "OSError: /data/a.csv not found")->is_generic);
    assert_true(cause_of(&arena, "TypeError: 'NoneType' object is not subscriptable")->is_generic);
    assert_true(cause_of(&arena, "Segmentation fault (core dumped)")->is_generic);
    assert_false(cause_of(&arena, "ModuleNotFoundError: No module named 'timm'")->is_generic);
    assert_false(cause_of(&arena, "RuntimeError: CUDA out of memory.")->is_generic);
    arena_free(&arena);
}

static uint64_t key_of(const char *text)
{
    Arena arena = {0};
    uint64_t key = error_key(diagnose(&arena, str_from(text))->cause);
    arena_free(&arena);
    return key;
}

#define MISSING "FileNotFoundError: [Errno 2] No such file or directory: "
#define FRAME_AT(line) \
    "Traceback (most recent call last):\n  File \"a.py\", line " #line ", in fit\n"

TEST(the_error_key_tells_apart_what_one_fingerprint_covers)
{
    assert_int_not_equal(key_of(MISSING "'train.csv'"), key_of(MISSING "'/data/valid.csv'"));
    assert_int_not_equal(key_of("OSError: could not open /ckpt/a.pt"),
                         key_of("OSError: could not open /ckpt/b.pt"));
    assert_int_not_equal(key_of(FRAME_AT(3) "    assert n > 1\nAssertionError"),
                         key_of(FRAME_AT(3) "    assert n > 2\nAssertionError"));
    assert_int_not_equal(key_of(FRAME_AT(3) "AssertionError"),
                         key_of(FRAME_AT(9) "AssertionError"));
    assert_int_not_equal(key_of("TypeError: f() takes 1 positional argument but 2 were given"),
                         key_of("TypeError: f() takes 2 positional arguments but 4 were given"));
}

TEST(the_error_key_ignores_what_differs_between_runs)
{
    assert_int_equal(key_of("[rank1]: " MISSING "'train.csv'"), key_of(MISSING "'train.csv'"));
    assert_int_equal(key_of("IndexError: Target 5 is out of bounds."),
                     key_of("IndexError: Target 9 is out of bounds."));
    assert_int_equal(
        key_of("RuntimeError: NCCL error in: /a/Group.cpp:19, unhandled system error"),
        key_of("RuntimeError: NCCL error in: /b/Group.cpp:75, unhandled system error"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_error_key_tells_apart_what_one_fingerprint_covers),
        cmocka_unit_test(the_error_key_ignores_what_differs_between_runs),
        cmocka_unit_test(incidental_values_change_nothing),
        cmocka_unit_test(names_that_carry_meaning_count),
        cmocka_unit_test(a_title_meets_its_paste),
        cmocka_unit_test(the_fingerprint_is_sha256_of_the_headlines_letters),
        cmocka_unit_test(messages_that_say_too_little_are_generic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
