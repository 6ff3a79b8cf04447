#include "base/regex.h"

#include "base/alloc.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#define MATCH_BUDGET 200000
#define JIT_STACK_FIRST (32 * KIB)
#define JIT_STACK_MOST (512 * KIB)

/* What a search writes to. Each thread has its own, freed when the thread ends. */
typedef struct {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
} Scratch;

static _Thread_local Scratch scratch;
static pthread_key_t scratch_key;

/* Where executable memory is forbidden, pcre2_match interprets. Elsewhere its checks are skipped,
 * which take longer than many a search. */
static _Atomic bool lacks_jit;

static void scratch_free(void *own)
{
    Scratch *old = own;
    pcre2_match_data_free(old->data);
    pcre2_match_context_free(old->context);
    pcre2_jit_stack_free(old->stack);
    *old = (Scratch){0};
}

static void create_scratch_key(void)
{
    pthread_key_create(&scratch_key, scratch_free);
}

static void scratch_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_scratch_key);
    scratch.data = allocated(pcre2_match_data_create(REGEX_MAX_GROUPS, NULL));
    scratch.context = allocated(pcre2_match_context_create(NULL));
    scratch.stack = pcre2_jit_stack_create(JIT_STACK_FIRST, JIT_STACK_MOST, NULL);
    pcre2_set_match_limit(scratch.context, MATCH_BUDGET);
    pcre2_jit_stack_assign(scratch.context, NULL, scratch.stack);
    pthread_setspecific(scratch_key, &scratch);
}

static pcre2_code *compile(const char *pattern)
{
    int status = 0;
    size_t offset = 0;
    uint32_t groups = 0;
    PCRE2_UCHAR reason[256] = "too many groups";
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &status, &offset, NULL);
    if (code)
        pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    else
        pcre2_get_error_message(status, reason, sizeof reason);
    if (!code || groups >= REGEX_MAX_GROUPS) {
        fprintf(stderr, "precedent: bad pattern, %s at offset %zu: %s\n", reason, offset, pattern);
        abort();
    }
    if (pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) != 0)
        lacks_jit = true;
    return code;
}

static pcre2_code *code_of(Regex *regex)
{
    static pthread_mutex_t compiling = PTHREAD_MUTEX_INITIALIZER;
    pcre2_code *code = atomic_load_explicit(&regex->compiled, memory_order_acquire);
    if (code)
        return code;
    pthread_mutex_lock(&compiling);
    if (!regex->compiled)
        regex->compiled = compile(regex->pattern);
    pthread_mutex_unlock(&compiling);
    return regex->compiled;
}

/* The linker defines the bounds of the section. */
extern Regex first_regex[] __asm__("__start_static_regexes") __attribute__((weak));
extern Regex end_of_regexes[] __asm__("__stop_static_regexes") __attribute__((weak));

void regex_prepare_all(void)
{
    for (Regex *regex = first_regex; regex != end_of_regexes; regex++)
        if (regex->pattern) /* alignment leaves empty slots between arrays */
            code_of(regex);
}

bool regex_find_from(Regex *regex, Str subject, size_t offset, Match *match)
{
    if (offset > subject.len)
        return false;
    if (!scratch.data)
        scratch_init();
    const char *text = subject.ptr ? subject.ptr : "";
    const pcre2_code *code = code_of(regex);
    int set = (lacks_jit ? pcre2_match : pcre2_jit_match)(code, (PCRE2_SPTR)text, subject.len,
                                                          offset, 0, scratch.data, scratch.context);
    if (set <= 0)
        return false;
    if (match) {
        const size_t *bounds = pcre2_get_ovector_pointer(scratch.data);
        *match = (Match){0};
        for (size_t i = 0; i < (size_t)set; i++)
            if (bounds[2 * i] != PCRE2_UNSET)
                match->groups[i] = (Str){text + bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i]};
    }
    return true;
}

bool regex_find(Regex *regex, Str subject, Match *match)
{
    return regex_find_from(regex, subject, 0, match);
}

Str regex_named(Regex *regex, const Match *match, const char *name)
{
    int group = pcre2_substring_number_from_name(code_of(regex), (PCRE2_SPTR)name);
    return group > 0 ? match->groups[group] : (Str){0};
}
