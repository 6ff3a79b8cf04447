/* Any text is masked into clean text of as many lines, in which there is nothing more to mask. No
 * text around a token hides it. */
#include "fuzz.h"

#include "base/secrets.h"

#define TOKEN_BODY "q7ZaB3dE6gH9jK2mN5pQ8sT1vW4"

static size_t line_feeds(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == '\n';
    return count;
}

void fuzz(Arena *arena, Str input)
{
    Str text = utf8_cleaned(arena, input), masked = mask_secrets(arena, text);
    assert(utf8_is_clean(masked) && line_feeds(masked) == line_feeds(text));
    assert(str_equal(mask_secrets(arena, masked), masked));

    Str before = utf8_truncate(text, cut_point(text));
    Str planted = arena_printf(arena, STR_FMT " hf_" TOKEN_BODY " " STR_FMT, STR_ARG(before),
                               STR_ARG(str_skip(text, before.len)));
    assert(str_contains(text, S(TOKEN_BODY)) ||
           !str_contains(mask_secrets(arena, planted), S(TOKEN_BODY)));
}
