/* Facts that no message states, but that follow from those it does: the step that an expert takes
 * between reading the numbers and giving advice. */
#include "trace/catalogue/facts.h"

#include "trace/catalogue/tables.h"
#include "trace/job/scheduler.h"

#include <inttypes.h>
#include <signal.h>

#define UNKNOWN (-1)

/* What a CUDA context and its libraries may hold outside PyTorch's allocator. */
#define CONTEXT_BYTES ((int64_t)(2 * GIB))

static int64_t integer(const Facts *facts, Str key)
{
    const Fact *fact = facts_get(facts, key);
    return fact ? fact->integer : UNKNOWN;
}

/* Older releases state what is reserved, newer ones the part of it that is unallocated. */
static void complete_memory_figures(Facts *facts)
{
    int64_t allocated = integer(facts, S("allocated_bytes"));
    int64_t reserved = integer(facts, S("reserved_bytes"));
    int64_t unallocated = integer(facts, S("unallocated_bytes"));
    if (allocated == UNKNOWN)
        return;
    if (unallocated != UNKNOWN && unallocated <= INT64_MAX - allocated)
        facts_add_integer(facts, S("reserved_bytes"), allocated + unallocated);
    else if (reserved >= allocated)
        facts_add_integer(facts, S("unallocated_bytes"), reserved - allocated);
}

static void infer_memory_pressure(Facts *facts)
{
    int64_t requested = integer(facts, S("requested_bytes"));
    int64_t total = integer(facts, S("total_bytes"));
    int64_t available = integer(facts, S("free_bytes"));
    int64_t reserved = integer(facts, S("reserved_bytes"));
    int64_t unallocated = integer(facts, S("unallocated_bytes"));
    if (requested == UNKNOWN || total == UNKNOWN)
        return;
    if (requested > total) {
        facts_add_string(facts, S("memory_pressure"), S("oversized_request"));
        return;
    }
    if (available == UNKNOWN || reserved == UNKNOWN || reserved > total - available)
        return;

    int64_t outside = total - available - reserved;
    facts_add_integer(facts, S("outside_pytorch_bytes"), outside);
    Str pressure = S("full");
    if (outside > MAX(CONTEXT_BYTES, total / 4) && outside > requested - available)
        pressure = S("other_process");
    else if (unallocated > total / 10 && unallocated > requested - available)
        pressure = S("fragmentation");
    facts_add_string(facts, S("memory_pressure"), pressure);
}

/* The inner sizes of a matrix product: what the layer was given, and what it was built for. */
static void infer_features(Facts *facts)
{
    const Fact *left = facts_get(facts, S("left_matrix"));
    const Fact *right = facts_get(facts, S("right_matrix"));
    if (!left || !right || left->count != 2 || right->count != 2)
        return;
    facts_add_integer(facts, S("actual_size"), left->integers[1]);
    facts_add_integer(facts, S("expected_size"), right->integers[0]);
}

/* A reshape to [-1, a, b] fails unless a * b divides the elements. */
static void infer_shape_elements(Facts *facts)
{
    const Fact *shape = facts_get(facts, S("requested_shape"));
    if (!shape)
        return;
    int64_t product = 1;
    for (size_t i = 0; i < shape->count; i++)
        if (shape->integers[i] >= 0 &&
            __builtin_mul_overflow(product, shape->integers[i], &product))
            return;
    facts_add_integer(facts, S("requested_elements"), product);
}

/* Whether all of the keys begin with `prefix`. The last may have been cut short with its message.
 */
static bool all_start_with(const Fact *keys, Str prefix)
{
    for (size_t i = 0; keys && i < keys->count; i++)
        if (!str_starts_with(keys->strings[i], prefix) &&
            !(i && i + 1 == keys->count && str_starts_with(prefix, keys->strings[i])))
            return false;
    return keys != NULL;
}

/* What `keys` have in front that `others` lack: either the first of them is one of the others with
 * a prefix, or the prefix is one that a well-known wrapper adds. */
static Str extra_prefix(const Fact *keys, const Fact *others)
{
    static const Str wrappers[] = {S_INIT("module."), S_INIT("_orig_mod.")};
    if (!keys)
        return (Str){0};
    Str first = keys->strings[0];
    for (size_t i = 0; others && i < others->count; i++) {
        if (first.len <= others->strings[i].len || !str_ends_with(first, others->strings[i]))
            continue;
        Str prefix = str_take(first, first.len - others->strings[i].len);
        if (str_ends_with(prefix, S(".")) && all_start_with(keys, prefix))
            return prefix;
    }
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        if (all_start_with(keys, wrappers[i]) && !all_start_with(others, wrappers[i]))
            return wrappers[i];
    return (Str){0};
}

static void infer_key_prefix(Facts *facts)
{
    const Fact *missing = facts_get(facts, S("missing_keys"));
    const Fact *unexpected = facts_get(facts, S("unexpected_keys"));
    Str in_checkpoint = extra_prefix(unexpected, missing);
    Str in_model = extra_prefix(missing, unexpected);
    if (!in_checkpoint.len && !in_model.len)
        return;
    facts_add_string(facts, S("key_prefix"), in_checkpoint.len ? in_checkpoint : in_model);
    facts_add_string(facts, S("key_prefix_in"), in_checkpoint.len ? S("checkpoint") : S("model"));
}

/* Only for a top-level module: where a submodule is missing, its package is already there. */
static void infer_package(Facts *facts)
{
    const Fact *module = facts_get(facts, S("missing_module"));
    for (size_t i = 0; module && i < catalogue_tables.package_count; i++)
        if (str_equal(module->string, catalogue_tables.packages[i].module))
            facts_add_string(facts, S("package"), catalogue_tables.packages[i].package);
}

static void infer_signal(Facts *facts)
{
    const Fact *exit_code = facts_get(facts, S("exit_code"));
    int64_t number = integer(facts, S("signal_number"));
    if (number == UNKNOWN && exit_code && exit_code->integer > -NSIG)
        number =
            exit_code->integer < 0 ? -exit_code->integer : exit_code->integer - SHELL_SIGNAL_BASE;
    /* Launchers exit with -1 of their own accord, so that is no sign of SIGHUP. */
    if (number <= SIGHUP || number >= NSIG || !sigabbrev_np((int)number))
        return;
    facts_add_integer(facts, S("signal_number"), number);
    facts_add_string(facts, S("signal"),
                     arena_printf(facts->arena, "SIG%s", sigabbrev_np((int)number)));
}

static void add_version(Facts *facts, Str key, int64_t major, int64_t minor)
{
    facts_add_string(facts, key, arena_printf(facts->arena, "%" PRId64 ".%" PRId64, major, minor));
}

/* CUDA packs a version into one number: 11040 is 11.4, and sm_86 is 8.6. */
static void unpack_versions(Facts *facts)
{
    int64_t driver = integer(facts, S("driver_version"));
    if (driver != UNKNOWN)
        add_version(facts, S("driver_cuda_version"), driver / 1000, driver % 1000 / 10);
    int64_t sm = integer(facts, S("sm"));
    if (sm != UNKNOWN)
        add_version(facts, S("compute_capability"), sm / 10, sm % 10);
}

void facts_infer(Facts *facts)
{
    complete_memory_figures(facts);
    infer_memory_pressure(facts);
    infer_features(facts);
    infer_shape_elements(facts);
    infer_key_prefix(facts);
    infer_package(facts);
    infer_signal(facts);
    unpack_versions(facts);
}
