#include "thread/markup/emphasis.h"

#include "base/regex.h"

#define B BOLD_MARK
#define I ITALIC_MARK
#define END END_MARK

/* Python's special names: those that nobody would stress, and those that are also plain words. */
#define SPECIAL_NAMES                                                                         \
    "init|[gs]et(?:item|items|attr|attribute|state)|del(?:item|attr)?|len|iter|repr|pycache|" \
    "torch_(?:function|dispatch)|post_init|reduce_ex|deepcopy|builtins|getnewargs"
#define PLAIN_NAMES                                                                             \
    "main|name|file|call|next|new|enter|exit|dict|class|version|future|array|str|bool|all|doc|" \
    "add|mul|matmul|index|reduce|module|path|config|constants|import|contains|eq|hash"

/* Each is tried at a mark. Group 1 is what the author typed between the delimiters. */
static struct {
    Regex shape;
    const char *before, *after;
} repairs[] = {
    {{"\\G" B "(" SPECIAL_NAMES ")" END}, "__", "__"},
    {{"\\G(?<=[a-z_)][./\\\\]|def )" B "([a-z_]+)" END}, "__", "__"},
    {{"\\G(?<=['\"(]|‘|“|\\bin |\\bif |\\bfrom )" B "(" PLAIN_NAMES ")" END}, "__", "__"},
    {{"\\G" B "(" PLAIN_NAMES ")" END "(?=\\(|\\.[a-z])"}, "__", "__"},
    /* In a Windows path, the backslash before __init__.py is lost as an escape. */
    {{"\\G_" I "([a-z]+)" END "_"}, "\\__", "__"},
    {{"\\G(?<=[\\w)\\]])" I "([^" B I END "\\n]{1,80})" END "(?=[\\w(])"}, "*", "*"},
};

/* Copies the emphasis at `at` as it was typed. Returns the bytes read: none if it was meant. */
static size_t add_as_typed(Buf *out, Str marked, size_t at)
{
    for (size_t i = 0; i < COUNT_OF(repairs); i++) {
        Match match;
        if (regex_find_from(&repairs[i].shape, marked, at, &match)) {
            buf_printf(out, "%s" STR_FMT "%s", repairs[i].before, STR_ARG(match.groups[1]),
                       repairs[i].after);
            return match.groups[0].len;
        }
    }
    return 0;
}

Str emphasis_settled(Arena *arena, Str marked)
{
    STATIC_REGEX mark = {ANY_MARK};
    Buf out = {0};
    size_t at = 0;
    for (Match match; regex_find_from(&mark, marked, at, &match);) {
        size_t found = (size_t)(match.groups[0].ptr - marked.ptr);
        size_t start = found > at && marked.ptr[found - 1] == '_' ? found - 1 : found;
        buf_add(&out, (Str){marked.ptr + at, start - at});
        size_t length = add_as_typed(&out, marked, start);
        if (!length)
            buf_add(&out, (Str){marked.ptr + start, found - start});
        at = length ? start + length : found + 1;
    }
    if (!at)
        return arena_str(arena, marked);
    buf_add(&out, str_skip(marked, at));
    return buf_finish(&out, arena);
}
